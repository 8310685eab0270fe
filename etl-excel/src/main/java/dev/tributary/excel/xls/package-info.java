/** Reads .xls, record by record. */
@NullMarked
package dev.tributary.excel.xls;

import org.jspecify.annotations.NullMarked;
