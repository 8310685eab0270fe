/** Times whole Tributary processes against their peers. */
@NullMarked
package dev.tributary.bench;

import org.jspecify.annotations.NullMarked;
