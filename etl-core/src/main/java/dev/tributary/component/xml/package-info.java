/** Rows from XML files: the paths to them and to their values, followed through a stream of events. */
@NullMarked
package dev.tributary.component.xml;

import org.jspecify.annotations.NullMarked;
