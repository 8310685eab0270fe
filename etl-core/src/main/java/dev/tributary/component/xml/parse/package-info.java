/** The bytes of an XML file as events, whole or in pieces that are read side by side. */
@NullMarked
package dev.tributary.component.xml.parse;

import org.jspecify.annotations.NullMarked;
