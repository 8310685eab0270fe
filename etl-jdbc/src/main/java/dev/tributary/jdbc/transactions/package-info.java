/** How the readers and writers of a data flow or a sequence share a database's transactions. */
@NullMarked
package dev.tributary.jdbc.transactions;

import org.jspecify.annotations.NullMarked;
