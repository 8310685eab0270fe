package dev.tributary.excel.read;

import static java.util.stream.Collectors.joining;

import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.TableOptions;
import dev.tributary.data.OriginTable;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Position;
import dev.tributary.excel.layout.SelectedSheet;
import dev.tributary.excel.layout.SheetRemarks;
import dev.tributary.excel.layout.TableLayout;
import dev.tributary.excel.read.RowConverter.Rows;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.text.StringEscapeUtils;

/** Sends on the rows of the table. It holds back those that may be its last, and counts or fills the gaps between them. */
final class SheetOutput {
    private static final int GAP = -1;

    private final SelectedSheet selection;
    private final TableLayout layout;
    private final TableOptions options;
    private final SheetRemarks remarks;
    private final OperatorContext context;
    private final SourceOutput output;
    private final int mostGapRows;
    private final Deque<Rows> held = new ArrayDeque<>();

    /** The first row of the oldest held batch that has not been sent. */
    private int next;

    private int lastSeen;
    private int lastSent;

    SheetOutput(
            SelectedSheet selection,
            TableLayout layout,
            TableOptions options,
            SheetRemarks remarks,
            OperatorContext context,
            SourceOutput output) {

        this.selection = selection;
        this.layout = layout;
        this.options = options;
        this.remarks = remarks;
        this.context = context;
        this.output = output;
        mostGapRows = context.resources().limits().batchBytes() / Long.BYTES / layout.sheetColumns().length;
        lastSent = layout.table().firstRow() - 1;
    }

    /** Returns false once a row is past the range. */
    boolean add(Rows rows) {
        remarks.see(rows.cells());
        int row = rows.first();
        for (; row < rows.end() && rows.cells().number(row) <= layout.table().lastRow(); row++) {
            lastSeen = rows.cells().number(row);
        }
        if (rows.batch().size() > 0) {
            held.add(rows);
        }
        while (!held.isEmpty() && send(held.element(), lastSeen - options.skipLast())) {
            held.remove();
            next = 0;
        }
        return row == rows.end();
    }

    /** Says which rows {@code skip-last} has dropped, so that data taken for a footer can be noticed. */
    void finish() {
        remarks.finish(layout, lastSent, context::log);
        int first = Math.max(layout.table().firstRow(), lastSeen - options.skipLast() + 1);
        if (first <= lastSeen) {
            Rows rows = held.peek();
            if (rows != null) {
                List<String> cells = selection.texts(rows.cells(), rows.first() + next);
                options.checkFooter(String.join(",", cells), selection.ofRow(numberOf(rows, next)));
            }
            context.log("skip-last dropped " + (first == lastSeen ? "row " : "rows " + first + " to ") + lastSeen
                    + " of " + selection.describe());
        }
    }

    /** Sends the rows up to a number, and returns whether those were all. */
    private boolean send(Rows rows, int lastNumber) {
        int size = rows.batch().size();
        while (next < size && numberOf(rows, next) < layout.table().firstRow()) {
            next++;
        }
        while (next < size && numberOf(rows, next) <= lastNumber) {
            int[] picks = new int[options.keepsEmptyRows() ? Math.max(size, mostGapRows) : size];
            int[] numbers = new int[picks.length];
            int before = lastSent;
            int count = 0;
            int headers = 0;
            while (count < picks.length && next < size && numberOf(rows, next) <= lastNumber) {
                boolean isGap = options.keepsEmptyRows() && numberOf(rows, next) > lastSent + 1;
                lastSent = isGap ? lastSent + 1 : numberOf(rows, next);
                if (!isGap && rows.headers().get(next)) {
                    headers++;
                    next++;
                } else {
                    numbers[count] = lastSent;
                    picks[count++] = isGap ? GAP : next++;
                }
            }
            if (lastSent - before > count + headers) {
                context.count(TableOptions.SKIPPED, lastSent - before - count - headers);
            }
            if (headers > 0) {
                context.count("repeated headers skipped", headers);
            }
            if (count > 0) {
                emit(rows, picks, numbers, count);
            }
        }
        return next == size;
    }

    private void emit(Rows rows, int[] picks, int[] numbers, int count) {
        for (int row = 0; row < count; row++) {
            if (picks[row] != GAP) {
                remarks.findResult(rows.cells(), rows.first() + picks[row], layout);
            }
        }
        List<RowFault> faults = new ArrayList<>();
        for (RowFault fault : rows.faults()) {
            int row = Arrays.binarySearch(numbers, 0, count, numberOf(rows, fault.row()));
            if (row >= 0 && picks[row] == fault.row()) {
                faults.add(fault.inRow(row));
            }
        }

        boolean isAll = count == rows.batch().size() && picks[0] == 0 && picks[count - 1] == count - 1;
        output.emit(isAll ? rows.batch() : rows.batch().gather(picks, count), faults, new Origin() {
            @Override
            public Position positionOf(int row, int column) {
                return column == RowFault.WHOLE_ROW
                        ? selection.ofRow(numbers[row])
                        : selection.ofCell(numbers[row], layout.sheetColumns()[column]);
            }

            @Override
            public long placeOf(int row) {
                return OriginTable.place(numbers[row], 1);
            }

            @Override
            public OriginTable.Entry places() {
                IntFunction<Position> places = selection.rowPlaces();
                return (line, column, schema, row) -> places.apply((int) line).inSentence();
            }

            /** As a line of CSV. */
            @Override
            public String textOf(int row) {
                return picks[row] == GAP
                        ? ""
                        : selection.texts(rows.cells(), rows.first() + picks[row]).stream()
                                .map(StringEscapeUtils::escapeCsv)
                                .collect(joining(","));
            }

            @Override
            public String source() {
                return selection.workbook().shown;
            }
        });
    }

    private static int numberOf(Rows rows, int row) {
        return rows.cells().number(rows.first() + row);
    }
}
