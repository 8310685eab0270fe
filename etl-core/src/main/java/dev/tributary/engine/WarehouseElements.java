package dev.tributary.engine;

import dev.tributary.component.aggregate.Aggregate;
import dev.tributary.component.check.Assert;
import dev.tributary.component.check.RowCount;
import dev.tributary.component.compare.Compare;
import dev.tributary.component.pivot.Pivot;
import dev.tributary.component.pivot.Unpivot;
import java.util.List;

/** The elements that aggregate, reshape and reconcile rows. */
final class WarehouseElements {
    static final List<Class<? extends Record>> ALL =
            List.of(Aggregate.class, Assert.class, Compare.class, Pivot.class, Unpivot.class, RowCount.class);

    private WarehouseElements() {}
}
