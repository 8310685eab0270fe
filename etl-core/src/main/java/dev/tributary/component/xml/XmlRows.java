package dev.tributary.component.xml;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.TextCells;
import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Position;
import dev.tributary.runtime.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows as text. An ancestor's child may come after the rows that need it, so a row's cell can stay open until
 * that value is met or the ancestor ends. A full batch with open cells waits in a spool, and those after it behind it.
 */
final class XmlRows {
    private static final int NO_ROW = -1;

    private final Capture[] captures;
    private final int width;
    private final int rowDepth;
    private final Limits limits;
    private final Consumer<Batch> toSpool;
    private final Supplier<@Nullable Batch> fromSpool;
    private final Deque<List<Gap>> gapsOfSpooled = new ArrayDeque<>();

    /** By column: the first open row of this batch, the value that spooled batches await, and an ancestor's text. */
    private final int[] firstOpenRow;

    private final @Nullable Awaited[] awaited;
    private final long[] ancestorSpans;

    private TextCells cells;
    private VectorBuilder lines = new VectorBuilder(16);
    private VectorBuilder columns = new VectorBuilder(16);

    /** The declared columns as text, for each of them the reason why it has no one value, and each row's origin. */
    record Chunk(Batch text, Batch troubles, Vector markup, Vector lines, Vector columns) {
        List<RowFault> faults() {
            List<RowFault> faults = new ArrayList<>();
            for (int column = 0; column < troubles.width(); column++) {
                Vector reasons = troubles.column(column);
                for (int row = 0; row < reasons.size(); row++) {
                    if (!reasons.isNull(row)) {
                        faults.add(new RowFault(row, column, ErrorCode.CONVERSION, reasons.getString(row), null));
                    }
                }
            }
            return faults;
        }
    }

    private static final class Awaited {
        boolean isKnown;

        @Nullable
        String text;
    }

    private record Gap(int column, int firstRow, Awaited value) {}

    XmlRows(PathTree tree, Limits limits, Consumer<Batch> toSpool, Supplier<@Nullable Batch> fromSpool) {
        captures = tree.captures.toArray(Capture[]::new);
        width = captures.length;
        rowDepth = tree.rowDepth();
        this.limits = limits;
        this.toSpool = toSpool;
        this.fromSpool = fromSpool;
        firstOpenRow = new int[width];
        Arrays.fill(firstOpenRow, NO_ROW);
        awaited = new Awaited[width];
        ancestorSpans = new long[width];
        cells = new TextCells(2 * width + 1, 16, 1024);
    }

    /** The columns of the batches that are spooled. */
    static List<Type> typesOfWaiting(PathTree tree) {
        List<Type> types = new ArrayList<>(Collections.nCopies(2 * tree.captures.size() + 1, Type.STRING));
        types.addAll(List.of(Type.INT64, Type.INT64));
        return types;
    }

    boolean isFull() {
        return cells.size() >= limits.batchRows()
                || (cells.size() > 0
                        && cells.byteCount() + (long) Long.BYTES * width * cells.size() >= limits.batchBytes());
    }

    /** Adds the row whose element has just ended. */
    void add(Position start, Utf8Buffer markup) {
        int row = cells.size();
        for (int index = 0; index < width; index++) {
            Capture capture = captures[index];
            if (capture.path.anchor() == rowDepth) {
                addOwn(capture, row);
            } else if (capture.isComplete()) {
                cells.set(index, row, ancestorSpan(capture));
            } else if (firstOpenRow[index] == NO_ROW) {
                firstOpenRow[index] = row;
            }
        }
        lines.appendLong(start.line());
        columns.appendLong(start.column());
        cells.set(2 * width, row, cells.store(markup));
        cells.endRow();
    }

    private void addOwn(Capture capture, int row) {
        String trouble = capture.matches == 0 ? null : capture.trouble();
        if (trouble != null) {
            cells.set(width + capture.column, row, cells.store(trouble));
        } else if (capture.matches == 1 && !capture.isNil) {
            cells.set(capture.column, row, cells.store(capture.text));
        }
    }

    private long ancestorSpan(Capture capture) {
        if (ancestorSpans[capture.column] == 0 && capture.isComplete() && !capture.isNil) {
            ancestorSpans[capture.column] = cells.store(capture.text);
        }
        return ancestorSpans[capture.column];
    }

    /** Fills a column's open cells, now that its ancestor has given the value or has ended. */
    void settle(Capture capture) {
        int column = capture.column;
        ancestorSpans[column] = 0;
        for (int row = firstOpenRow[column]; row != NO_ROW && row < cells.size(); row++) {
            cells.set(column, row, ancestorSpan(capture));
        }
        firstOpenRow[column] = NO_ROW;
        Awaited value = awaited[column];
        if (value != null) {
            value.isKnown = true;
            value.text = capture.isComplete() && !capture.isNil ? capture.text.toString() : null;
            awaited[column] = null;
        }
    }

    /** Ends the current batch. */
    void flush() {
        if (cells.size() == 0) {
            return;
        }
        List<Gap> gaps = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            if (firstOpenRow[column] != NO_ROW) {
                Awaited value = Objects.requireNonNullElseGet(awaited[column], Awaited::new);
                awaited[column] = value;
                gaps.add(new Gap(column, firstOpenRow[column], value));
            }
        }
        Batch batch = cells.build();
        toSpool.accept(batch.plus(new Batch(batch.size(), lines.build(), columns.build())));
        lines = new VectorBuilder(batch.size());
        columns = new VectorBuilder(batch.size());
        gapsOfSpooled.add(gaps);
        Arrays.fill(firstOpenRow, NO_ROW);
        Arrays.fill(ancestorSpans, 0);
        cells = new TextCells(batch.width(), batch.size() + 8, Math.min(cells.byteCount(), limits.batchBytes()) + 512);
    }

    /** The oldest batch, if it has all its values. */
    @Nullable
    Chunk poll() {
        if (gapsOfSpooled.isEmpty() || !gapsOfSpooled.element().stream().allMatch(gap -> gap.value.isKnown)) {
            return null;
        }
        Batch batch = requireNonNull(fromSpool.get());
        Vector[] text = new Vector[width];
        Arrays.setAll(text, batch::column);
        for (Gap gap : gapsOfSpooled.remove()) {
            if (gap.value.text != null) {
                text[gap.column] = filled(text[gap.column], gap.firstRow, gap.value.text);
            }
        }
        return new Chunk(
                new Batch(batch.size(), text),
                batch.select(IntStream.range(width, 2 * width).toArray()),
                batch.column(2 * width),
                batch.column(2 * width + 1),
                batch.column(2 * width + 2));
    }

    private static Vector filled(Vector column, int firstRow, String value) {
        VectorBuilder values = new VectorBuilder(firstRow + 1);
        for (int row = 0; row < firstRow; row++) {
            values.appendFrom(column, row);
        }
        values.appendString(value);
        int[] picks = new int[column.size()];
        Arrays.setAll(picks, row -> Math.min(row, firstRow));
        return values.build().gather(picks, picks.length);
    }
}
