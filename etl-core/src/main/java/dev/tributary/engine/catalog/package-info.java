/** Lists the elements: built in, of Tributary's connectors, and of extensions. */
@NullMarked
package dev.tributary.engine.catalog;

import org.jspecify.annotations.NullMarked;
