/** XML files, read as a stream. */
@NullMarked
package dev.tributary.component.xml;

import org.jspecify.annotations.NullMarked;
