/** Reads .xls, record by record. */
@NullMarked
package dev.tributary.component.excel.xls;

import org.jspecify.annotations.NullMarked;
