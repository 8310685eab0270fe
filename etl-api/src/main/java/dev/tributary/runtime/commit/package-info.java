/** All or nothing: what a data flow writes appears only when the whole flow has succeeded. */
@NullMarked
package dev.tributary.runtime.commit;

import org.jspecify.annotations.NullMarked;
