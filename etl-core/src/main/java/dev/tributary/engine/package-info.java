/** The one way in, for Maven, the command line and programs that embed Tributary. */
@NullMarked
package dev.tributary.engine;

import org.jspecify.annotations.NullMarked;
