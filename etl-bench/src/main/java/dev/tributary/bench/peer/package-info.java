/** The programs that Tributary is compared with. */
@NullMarked
package dev.tributary.bench.peer;

import org.jspecify.annotations.NullMarked;
