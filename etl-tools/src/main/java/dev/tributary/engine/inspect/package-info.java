/** What tests and previews share: finding a component by name, and showing its rows. */
@NullMarked
package dev.tributary.engine.inspect;

import org.jspecify.annotations.NullMarked;
