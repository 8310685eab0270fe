/** Drafts the package that copies one database to another. */
@NullMarked
package dev.tributary.tools.init.replication;

import org.jspecify.annotations.NullMarked;
