/** The components of a data flow, a folder for each family. */
@NullMarked
package dev.tributary.component;

import org.jspecify.annotations.NullMarked;
