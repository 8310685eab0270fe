package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.sort.ExternalSort;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fold in two stages: one for each part of the rows, and one for each range of the keys. Partial totals pass between
 * them. Distinct values have no partial totals, so with a distinct measure the keys and arguments of each row pass instead.
 */
public record TwoFolds(Grouping grouping) {
    /** The keys come first. */
    public Schema between() {
        List<Type> types = passesRows() ? grouping.schema().types() : new Groups(grouping, new States()).partialTypes();
        return new Schema(IntStream.range(0, types.size())
                .mapToObj(at -> new Column("column" + at, types.get(at)))
                .toList());
    }

    public Folding first(Resources resources, Consumer<Batch> between) {
        return new First(resources, between);
    }

    public Folding second(Resources resources, Consumer<Batch> groups) {
        return passesRows() ? new Fold(grouping, 0, resources, groups) : new Second(resources, groups);
    }

    private boolean passesRows() {
        return grouping.measures().stream().anyMatch(Measure::distinct);
    }

    /** Its table is small enough to stay outside the budget, and is emptied whenever it is full. */
    private final class First implements Folding {
        private static final int SHARE_OF_THE_BUDGET = 8;

        private final Limits limits;
        private final Consumer<Batch> output;
        private final KeyEncoder encoder = grouping.encoder();
        private @Nullable HashTable table;

        First(Resources resources, Consumer<Batch> output) {
            limits = resources.limits();
            this.output = output;
        }

        @Override
        public Batch keysOf(Batch rows) {
            return passesRows() ? new Batch(rows.size()) : Keyed.encode(rows, encoder);
        }

        @Override
        public void add(Batch rows, Batch keys) {
            if (passesRows()) {
                output.accept(rows);
                return;
            }
            if (table != null
                    && table.bytesWith(rows.size()) > Math.min(1 << 28, limits.memory() / SHARE_OF_THE_BUDGET)) {
                advance();
            }
            table = table == null ? new HashTable(grouping) : table;
            table.add(new Keyed(rows, keys));
        }

        @Override
        public boolean advance() {
            for (int from = 0; table != null && from < table.groups.size(); from += limits.batchRows()) {
                output.accept(table.groups.partials(
                        table.groupsAt(from, Math.min(table.groups.size(), from + limits.batchRows()))));
            }
            close();
            return false;
        }

        @Override
        public void close() {
            table = null;
        }
    }

    /** The sort is stable, so a group's first row stays first. */
    private final class Second implements Folding {
        private final Consumer<Batch> output;
        private final KeyEncoder encoder = grouping.encoder();
        private final OrderedFold merge = new OrderedFold(grouping, true);
        private final ExternalSort sort;

        Second(Resources resources, Consumer<Batch> output) {
            this.output = output;
            sort = new ExternalSort(between().types(), resources);
        }

        @Override
        public Batch keysOf(Batch partials) {
            return new Batch(partials.size(), encoder.encode(partials));
        }

        @Override
        public void add(Batch partials, Batch keys) {
            if (grouping.keyCount() == 0) {
                give(merge.add(partials, keys.column(0)));
            } else {
                sort.add(partials, () -> keys.column(0));
            }
        }

        @Override
        public boolean advance() {
            Batch keyed = sort.next();
            give(keyed == null ? merge.finish() : merge.add(keyed.select(1, keyed.width()), keyed.column(0)));
            return keyed != null;
        }

        private void give(Batch groups) {
            if (groups.size() > 0) {
                output.accept(groups);
            }
        }

        @Override
        public void close() {
            sort.close();
        }
    }
}
