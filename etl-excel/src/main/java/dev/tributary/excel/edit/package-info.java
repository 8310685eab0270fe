/** Puts new sheets into a workbook, and brings up to date all that read the old ones. */
@NullMarked
package dev.tributary.excel.edit;

import org.jspecify.annotations.NullMarked;
