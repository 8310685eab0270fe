/** The elements that read and write workbooks. Their records name no library class, so POI loads only when one runs. */
@NullMarked
package dev.tributary.component.excel;

import org.jspecify.annotations.NullMarked;
