package dev.tributary.component.excel;

import dev.tributary.plan.Extension;
import java.util.List;

/** Excel workbooks. */
public final class ExcelExtension implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(ExcelSource.class, ExcelDestination.class);
    }
}
