/** Excel workbooks. The records of the elements name no library class, so POI loads only when one runs. */
@NullMarked
package dev.tributary.excel;

import org.jspecify.annotations.NullMarked;
