package dev.tributary.component.text;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.FileSourceOperator;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.TableOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.OriginTable;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one text file, parsing its blocks in parallel.
 *
 * <p>Each block is parsed as if a row began there. The results are accepted in order; where a block turns out to end
 * inside a row, its rest is parsed again together with what follows. Counting quotes could not tell that in advance,
 * since one stray inch mark flips the count.
 */
final class TextFileReader implements FileSourceOperator.Reader {
    private final TextFile file;
    private final TextLayout layout;
    private final ColumnReader columns;
    private final TableOptions table;
    private final int skipLast;
    private final OperatorContext context;
    private final SourceOutput output;
    private final WorkAhead<Parsed> parsing;

    private boolean allRead;
    private boolean footerIsGone;
    private long line;
    private volatile int expectedRows = 256;
    private @Nullable Parsed unfinished;

    /** {@code invalid} is the offset of the first byte that is not in the encoding, or -1. */
    private record Parsed(Block block, TextRows rows, Batch values, int invalid) {
        int restLength() {
            return block.length() - rows.consumed;
        }
    }

    TextFileReader(
            TextFile file,
            TextLayout layout,
            ColumnReader columns,
            TableOptions table,
            OperatorContext context,
            SourceOutput output) {
        this.file = file;
        this.layout = layout;
        this.columns = columns;
        this.table = table;
        skipLast = file.reachesTheEnd ? table.skipLast() : 0;
        this.context = context;
        this.output = output;
        parsing = context.resources().workAhead();
        line = file.line();
    }

    @Override
    public long bytesRead() {
        return file.bytesRead();
    }

    @Override
    public boolean advance() {
        Parsed parsed = unfinished == null ? takeNext() : finish(unfinished);
        if (skipLast > 0 && parsed.block.isLast() && !footerIsGone) {
            footerIsGone = true;
            parsed = parse(Footer.removeFrom(parsed.block, table, layout, file.shown(), context));
        }
        if (parsed.invalid >= 0 && parsed.restLength() <= TextFile.LONGEST_ROW) {
            throw file.notInEncoding(positionOf(parsed, parsed.invalid));
        }
        emit(parsed);
        TextRows.Stop stop = parsed.rows.stop;
        if (stop != null && (!stop.needsMore() || parsed.block.isLast())) {
            throw RunFailure.data(positionOf(parsed, stop.offset()), stop.reason());
        }
        if (stop != null && parsed.restLength() > TextFile.LONGEST_ROW) {
            throw TextFile.tooLong(positionOf(parsed, stop.offset()), stop);
        }
        line += parsed.rows.lines;
        unfinished = parsed.restLength() > 0 ? parsed : null;
        return unfinished != null || !parsed.block.isLast();
    }

    private Parsed takeNext() {
        while (!allRead && !parsing.isFull()) {
            Block block = file.read(context.resources().limits().batchBytes(), layout.rowEnds(), skipLast);
            allRead = block.isLast();
            parsing.submit(block.length(), () -> parse(block));
        }
        return parsing.take();
    }

    /** Takes on at least as much again as is left over, so that a very long row is not parsed once for every block. */
    private Parsed finish(Parsed before) {
        List<Block> following = new ArrayList<>();
        int rest = before.restLength();
        boolean needsMore = before.rows.stop != null;
        for (int length = rest; needsMore; ) {
            Block next = takeNext().block;
            following.add(next);
            length += next.length();
            needsMore = !next.isLast() && length < 2 * rest && length <= TextFile.LONGEST_ROW;
        }
        return parse(before.block.rest(before.rows.consumed, following));
    }

    private Parsed parse(Block block) {
        int invalid = file.validity.firstInvalid(block);
        int[] slots = layout.slotOfEachColumn();
        TextRows rows = TextRows.of(block, layout, expectedRows);
        expectedRows = Math.max(16, rows.size() + rows.size() / 16);
        BitSet respelled = rows.respelled(slots);
        Batch values = columns.read(rows.toBatch().select(slots), layout.quoting(), rows.faults, respelled);
        return new Parsed(block, rows, output.prepare(layout.withText(values, rows.text(), respelled)), invalid);
    }

    private void emit(Parsed parsed) {
        if (parsed.rows.emptyRows > 0) {
            context.count(TableOptions.SKIPPED, parsed.rows.emptyRows);
        }
        if (parsed.rows.repeatedHeaders > 0) {
            context.count("repeated headers skipped", parsed.rows.repeatedHeaders);
        }
        try {
            output.emit(parsed.values, parsed.rows.faults, originOf(parsed));
        } catch (RunFailure failure) {
            throw isAtFooter(failure.position(), parsed)
                    ? RunFailure.data(
                            failure.position(),
                            failure.reason() + " If this last row is a total or a footer, set skip-last=\""
                                    + (skipLast + 1) + "\".")
                    : failure;
        }
    }

    /** Whether the place is in the file's last row, which follows good ones and does not even begin like them. */
    private boolean isAtFooter(@Nullable Position place, Parsed parsed) {
        int last = parsed.rows.size() - 1;
        return place != null
                && parsed.block.isLast()
                && file.reachesTheEnd
                && last > 0
                && place.file().equals(file.shown())
                && place.line() == line + parsed.rows.lineOf(last)
                && parsed.rows.faults.stream()
                        .anyMatch(fault -> fault.row() == last
                                && fault.column() <= 0
                                && !fault.code().isAmbiguity());
    }

    private Origin originOf(Parsed parsed) {
        return new Origin() {
            @Override
            public Position positionOf(int row, int column) {
                int start = parsed.rows.startOf(row);
                int offset = column == RowFault.WHOLE_ROW ? start : layout.offsetOf(parsed.block, start, column);
                return layout.rowEnds()
                        .positionOf(file.shown(), parsed.block.bytes(), start, line + parsed.rows.lineOf(row), offset);
            }

            @Override
            public long placeOf(int row) {
                return OriginTable.place(line + parsed.rows.lineOf(row), 1);
            }

            @Override
            public String textOf(int row) {
                return parsed.block.text(parsed.rows.startOf(row), parsed.rows.endOf(row));
            }

            @Override
            public String source() {
                return file.shown();
            }
        };
    }

    private Position positionOf(Parsed parsed, int offset) {
        return layout.rowEnds().positionOf(file.shown(), parsed.block.bytes(), 0, line, offset);
    }

    @Override
    public void close() {
        parsing.close();
        file.close();
    }
}
