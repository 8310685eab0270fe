/** From XML elements to the records that declare them. It names no component. */
@NullMarked
package dev.tributary.element;

import org.jspecify.annotations.NullMarked;
