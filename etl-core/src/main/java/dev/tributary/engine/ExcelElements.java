package dev.tributary.engine;

import dev.tributary.component.excel.ExcelDestination;
import dev.tributary.component.excel.ExcelSource;
import java.util.List;

/** The elements that read and write workbooks. */
final class ExcelElements {
    static final List<Class<? extends Record>> ALL = List.of(ExcelSource.class, ExcelDestination.class);

    private ExcelElements() {}
}
