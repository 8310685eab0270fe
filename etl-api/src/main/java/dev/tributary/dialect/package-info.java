/** How an extension tells the database elements about a database that they do not know. */
@NullMarked
package dev.tributary.dialect;

import org.jspecify.annotations.NullMarked;
