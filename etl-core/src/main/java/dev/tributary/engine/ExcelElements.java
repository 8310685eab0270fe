package dev.tributary.engine;

import java.util.List;

/** The elements that read and write workbooks. */
final class ExcelElements {
    static final List<Class<? extends Record>> ALL = List.of();

    private ExcelElements() {}
}
