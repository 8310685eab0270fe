/** From XML to elements, and from elements to records. It names no component. */
@NullMarked
package dev.tributary.spec;

import org.jspecify.annotations.NullMarked;
