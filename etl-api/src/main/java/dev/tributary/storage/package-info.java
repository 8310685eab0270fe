/** Places that hold files. A place gives streams and knows no format; a format reads streams and knows no place. */
@NullMarked
package dev.tributary.storage;

import org.jspecify.annotations.NullMarked;
