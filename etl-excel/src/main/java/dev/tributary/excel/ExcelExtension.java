package dev.tributary.excel;

import dev.tributary.excel.read.ExcelSource;
import dev.tributary.excel.write.ExcelDestination;
import dev.tributary.plan.Extension;
import java.util.List;

/** Excel workbooks. */
public final class ExcelExtension implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(ExcelSource.class, ExcelDestination.class);
    }
}
