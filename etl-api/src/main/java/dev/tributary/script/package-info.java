/** What the class of a script implements and is given. It depends on nothing else in Tributary. */
@NullMarked
package dev.tributary.script;

import org.jspecify.annotations.NullMarked;
