package dev.tributary.engine;

import dev.tributary.component.csv.CsvDestination;
import dev.tributary.component.csv.CsvSource;
import dev.tributary.component.join.MergeJoin;
import dev.tributary.component.select.Discard;
import dev.tributary.component.select.Select;
import dev.tributary.component.sort.Sort;
import dev.tributary.plan.Extension;
import dev.tributary.task.Dataflow;
import java.util.List;
import java.util.stream.Stream;

/** The elements that come with Tributary. */
public final class BuiltIns implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        List<Class<? extends Record>> core = List.of(
                Dataflow.class,
                CsvSource.class,
                CsvDestination.class,
                Select.class,
                Discard.class,
                Sort.class,
                MergeJoin.class);
        return Stream.of(
                        core,
                        DatabaseElements.ALL,
                        CombiningElements.ALL,
                        ExcelElements.ALL,
                        ExchangeElements.ALL,
                        ExpressionElements.ALL,
                        WarehouseElements.ALL,
                        DimensionElements.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
