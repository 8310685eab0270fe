package dev.tributary.tools.test;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The rows of a {@link Given} on their way out of its source. A fault is placed in the test. */
final class GivenRows implements Origin {
    private final SourcePlan plan;
    private final List<WrittenRows.Line> lines;
    private final List<Integer> stated;
    private final Map<String, String> filled;
    private final String file;

    /** {@code filled} has the values of some columns, for when the header leaves them out. */
    GivenRows(SourcePlan plan, WrittenRows rows, Map<String, String> filled, String file) {
        this.plan = plan;
        this.filled = filled;
        this.file = file;
        lines = rows.lines();
        stated = rows.columnsIn(plan.schema());
    }

    /** With {@code sorts}, the source makes its order rather than claims it. */
    void sendTo(SourceOutput output, boolean sorts) {
        Vector[] text = new Vector[plan.schema().size()];
        Arrays.setAll(text, this::textOfColumn);
        List<RowFault> faults = new ArrayList<>();
        Batch rows = new ColumnReader(plan.columns(), TextStyle.PLAIN, null)
                .read(new Batch(lines.size(), text), ColumnReader.Quoting.NONE, faults);
        if (sorts) {
            Batch good = output.sift(rows, faults, this);
            Vector keys = new KeyEncoder(plan.schema(), plan.ordering()).encode(good);
            int[] order = IntStream.range(0, good.size())
                    .boxed()
                    .sorted((left, right) -> Keys.compare(keys, left, keys, right))
                    .mapToInt(Integer::intValue)
                    .toArray();
            output.emitGood(good.gather(order, order.length), row -> Position.of(file));
        } else {
            output.emit(rows, faults, this);
        }
        output.finish();
    }

    private Vector textOfColumn(int column) {
        int at = stated.indexOf(column);
        VectorBuilder values = new VectorBuilder(lines.size());
        for (WrittenRows.Line line : lines) {
            String value = at < 0
                    ? filled.get(plan.schema().column(column).name())
                    : line.row().get(at);
            if (value == null) {
                values.appendNull();
            } else {
                values.appendString(value);
            }
        }
        return values.build();
    }

    @Override
    public Position positionOf(int row, int column) {
        return lines.get(row).position();
    }

    @Override
    public String textOf(int row) {
        return lines.get(row).text();
    }

    @Override
    public String source() {
        return file;
    }
}
