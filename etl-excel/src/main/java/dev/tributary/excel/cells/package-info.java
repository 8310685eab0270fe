/** What every format of workbook has in common: sheets, cells, shared strings and number formats. */
@NullMarked
package dev.tributary.excel.cells;

import org.jspecify.annotations.NullMarked;
