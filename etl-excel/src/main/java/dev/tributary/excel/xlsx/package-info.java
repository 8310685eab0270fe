/** Reads .xlsx and .xlsm: POI opens the package, and the XML of a sheet is scanned as bytes on the workers. */
@NullMarked
package dev.tributary.excel.xlsx;

import org.jspecify.annotations.NullMarked;
