/** Which files have been read, for {@code once}: in any format and any storage, for sources and loops alike. */
@NullMarked
package dev.tributary.state.files;

import org.jspecify.annotations.NullMarked;
