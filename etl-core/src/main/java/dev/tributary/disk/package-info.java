/** The local disk as a storage: hidden temporary files, locks, permissions, and the habits of Windows. */
@NullMarked
package dev.tributary.disk;

import org.jspecify.annotations.NullMarked;
