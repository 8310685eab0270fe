package dev.tributary.excel.write;

/** What becomes of the sheets of an existing workbook that no destination writes. */
public enum OtherSheets {
    KEEP,
    DROP
}
