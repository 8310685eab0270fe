package dev.tributary.excel.write;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.edit.NewSheet;
import dev.tributary.excel.parts.PackedSheet;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes one stream as a sheet of a workbook that appears at the commit. */
final class SheetWriter implements Operator {
    private static final int LONGEST_TEXT = 32_767;

    private final OperatorContext context;
    private final Projection columns;
    private final boolean hasHeader;
    private final Schema schema;
    private final ErrorPolicy policy;
    private final NewSheet sheet;
    private final RowFormatter formatter;
    private final WorkAhead<RowFormatter.Xml> formatting;
    private final Queue<Utf8Buffer> spareBuffers = new ConcurrentLinkedQueue<>();
    private int rows;

    SheetWriter(ExcelDestination destination, StoredFile file, Projection columns, OperatorContext context) {
        this.context = context;
        this.columns = columns;
        hasHeader = destination.header();
        schema = columns.schema();
        // As if every column were required, since a destination never makes a value NULL.
        policy = new ErrorPolicy(
                destination.errors(),
                new Schema(schema.columns().stream()
                        .map(column -> new Column(column.name(), column.type(), true))
                        .toList()),
                context);
        StagedWorkbook workbook = context.transaction()
                .enlist(
                        List.of(StagedWorkbook.class, file.identity()),
                        StagedWorkbook.class,
                        () -> new StagedWorkbook(file, destination.otherSheets(), context.transaction()));
        sheet = workbook.add(destination, schema, new PackedSheet(context.resources()));
        formatter = workbook.formatterOf(schema);
        formatting = context.resources().workAhead();
        if (hasHeader) {
            write(formatter.header());
            rows++;
        }
    }

    @Override
    public void accept(int input, Batch batch) {
        Batch chosen = columns.apply(batch);
        Rejections verdict = policy.judge(batch, findTooLong(chosen));
        verdict.emitRejected(batch, context, 0);
        Batch good = verdict.keep(chosen);
        int firstNumber = rows + 1;
        rows += good.size();
        if (rows > Area.MOST_ROWS) {
            throw RunFailure.data(
                    null,
                    "there are more rows than the " + Wording.number(Area.MOST_ROWS) + " that a sheet holds"
                            + (hasHeader ? " with its header" : "")
                            + ". Split them among several sheets, or write a CSV file.");
        }
        formatting.submit(
                good.valueBytes(),
                () -> formatter.rows(
                        good, firstNumber, Objects.requireNonNullElseGet(spareBuffers.poll(), () -> new Utf8Buffer(0))),
                this::write);
    }

    private List<RowFault> findTooLong(Batch batch) {
        List<RowFault> faults = new ArrayList<>();
        for (int column = 0; column < batch.width(); column++) {
            Vector values = batch.column(column);
            for (int row = 0; values.holdsBytes() && row < batch.size(); row++) {
                if (values.length(row) >= LONGEST_TEXT / 2) {
                    String text = TextFormatter.of(schema.type(column)).toString(values, row);
                    if (text.length() > LONGEST_TEXT) {
                        String reason = Wording.quoted(text) + " has " + Wording.count(text.length(), "character")
                                + ", and a cell holds " + Wording.number(LONGEST_TEXT);
                        faults.add(new RowFault(row, column, ErrorCode.REFUSED, reason, null));
                    }
                }
            }
        }
        return faults;
    }

    private void write(RowFormatter.Xml xml) {
        sheet.write(xml.text(), xml.widths());
        xml.text().endAt(0);
        spareBuffers.add(xml.text());
    }

    @Override
    public boolean advance() {
        formatting.drain(this::write);
        policy.finish();
        sheet.endRows(rows);
        return false;
    }

    @Override
    public void close() {
        formatting.close();
    }
}
