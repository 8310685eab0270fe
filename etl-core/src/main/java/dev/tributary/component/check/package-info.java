/** The components that pass rows on unchanged, and count or check them. */
@NullMarked
package dev.tributary.component.check;

import org.jspecify.annotations.NullMarked;
