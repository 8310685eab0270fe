package dev.tributary.tools.test.rows;

import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.commit.Resource;
import dev.tributary.tools.preview.RowSink;
import dev.tributary.tools.preview.TextRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that reach one place, beside those that were expected there. They count once their data flow commits. */
public final class SeenRows {
    private static final int MOST_ROWS = 100_000;

    private final WrittenRows written;
    private final RowOrder order;
    private final List<TextRow> rows = new ArrayList<>();
    private @Nullable Schema stated;
    private List<TextRow> expected = List.of();
    private boolean committed;

    public SeenRows(WrittenRows written, RowOrder order) {
        this.written = written;
        this.order = order;
    }

    public Node watch(Port port) {
        return watch(port, Columns.parse(Columns.ALL));
    }

    /** A step that reads these columns of the port. Throws a {@link Mistake} if the expected rows cannot be of them. */
    public synchronized Node watch(Port port, Columns columns) {
        Projection all = columns.resolve(port.schema());
        List<Integer> indexes = written.columnsIn(all.schema());
        Schema schema = new Schema(indexes.stream().map(all.schema()::column).toList());
        Projection compared = new Projection(indexes, schema);
        expected = written.as(schema);
        stated = schema;
        return Node.builder().reading(port).runBy(context -> {
            Pass pass = context.transaction().enlist(this, Pass.class, Pass::new);
            return new RowSink(batch -> pass.seen.addAll(
                    TextRow.of(schema, compared.apply(all.apply(batch)), MOST_ROWS + 1 - pass.seen.size())));
        });
    }

    /** Nothing if the rows are as expected. */
    public synchronized List<String> differences(Secrets secrets) {
        if (!committed || stated == null) {
            return written.lines().isEmpty()
                    ? List.of()
                    : List.of("expected " + Wording.count(written.lines().size(), "row")
                            + ", but its data flow did not run to its end");
        }
        return rows.size() > MOST_ROWS
                ? List.of("there are more than " + Wording.number(MOST_ROWS) + " rows, the most that a test compares")
                : new Difference(stated, expected, rows).describe(order, secrets);
    }

    private final class Pass implements Resource.Passive {
        private final List<TextRow> seen = new ArrayList<>();

        @Override
        public String describe() {
            return "the rows that the test compares";
        }

        @Override
        public void commit() {
            synchronized (SeenRows.this) {
                committed = true;
                rows.addAll(seen.subList(0, Math.min(seen.size(), MOST_ROWS + 1 - rows.size())));
            }
        }

        @Override
        public void close() {}
    }
}
