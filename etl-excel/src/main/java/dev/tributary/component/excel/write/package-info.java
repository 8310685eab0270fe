/** Writes .xlsx: sheets are formatted and deflated on the workers, and put into the workbook at the commit. */
@NullMarked
package dev.tributary.component.excel.write;

import org.jspecify.annotations.NullMarked;
