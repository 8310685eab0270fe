/** XML documents as trees of elements with positions, read and written. It names no element. */
@NullMarked
package dev.tributary.xml;

import org.jspecify.annotations.NullMarked;
