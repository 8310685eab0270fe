package dev.tributary.component.excel.write;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Verdict;
import dev.tributary.component.excel.cells.Area;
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
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes one stream as a sheet of a workbook that appears at the commit. */
public final class SheetWriter implements Operator {
    /** In characters. It is more than any number or date needs, since Excel shows one that does not fit as ####. */
    static final int WIDEST = 60;

    private static final int NARROWEST = 8;
    private static final int LONGEST_TEXT = 32_767;

    private final OperatorContext context;
    private final Target target;
    private final Schema schema;
    private final ErrorPolicy policy;
    private final PackedSheet sheet;
    private final RowFormatter formatter;
    private final WorkAhead<RowFormatter.Xml> formatting;
    private final Queue<Utf8Buffer> spareBuffers = new ConcurrentLinkedQueue<>();
    private final int[] widths;
    private int rows;

    public record Target(
            Path path, String shown, String sheet, boolean header, OtherSheets others, Projection columns) {}

    public SheetWriter(OperatorContext context, Target target, ErrorOptions errors) {
        this.context = context;
        this.target = target;
        schema = target.columns.schema();
        // As if every column were required, since a destination never makes a value NULL.
        policy = new ErrorPolicy(
                errors,
                new Schema(schema.columns().stream()
                        .map(column -> new Column(column.name(), column.type(), true))
                        .toList()),
                context);
        StagedWorkbook workbook = context.transaction()
                .enlist(
                        List.of(StagedWorkbook.class, FilePath.identity(target.path)),
                        StagedWorkbook.class,
                        () -> new StagedWorkbook(target.path, target.shown, target.others, context.transaction()));
        sheet = new PackedSheet(context.resources());
        formatter = workbook.add(target.sheet, sheet, schema, target.others);
        formatting = context.resources().workAhead();
        widths = new int[schema.size()];
        if (target.header) {
            write(formatter.header());
            rows++;
        }
    }

    @Override
    public void accept(int input, Batch batch) {
        Batch chosen = target.columns.apply(batch);
        Verdict verdict = policy.judge(batch.size(), findTooLong(chosen));
        verdict.emitRejected(batch, context, 0);
        Batch good = verdict.keep(chosen);
        int firstNumber = rows + 1;
        rows += good.size();
        if (rows > Area.MOST_ROWS) {
            throw RunFailure.data(
                    null,
                    "there are more rows than the " + Wording.number(Area.MOST_ROWS) + " that a sheet holds"
                            + (target.header ? " with its header" : "")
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
                        faults.add(new RowFault(
                                row,
                                column,
                                ErrorCode.REFUSED,
                                Wording.quoted(text) + " has " + Wording.count(text.length(), "character")
                                        + ", and a cell holds " + Wording.number(LONGEST_TEXT),
                                null));
                    }
                }
            }
        }
        return faults;
    }

    private void write(RowFormatter.Xml xml) {
        sheet.write(xml.text().bytes(), xml.text().length());
        Arrays.setAll(widths, column -> Math.max(widths[column], xml.widths()[column]));
        xml.text().endAt(0);
        spareBuffers.add(xml.text());
    }

    @Override
    public boolean advance() {
        formatting.drain(this::write);
        policy.finish();
        sheet.finish(head(), "</sheetData></worksheet>");
        return false;
    }

    private String head() {
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n")
                .append("<worksheet xmlns=\"" + Parts.SHEET_NAMESPACE + "\"><dimension ref=\"A1:")
                .append(Area.letters(widths.length))
                .append(Math.max(1, rows))
                .append("\"/><sheetViews><sheetView workbookViewId=\"0\">")
                .append(
                        target.header
                                ? "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>"
                                : "")
                .append("</sheetView></sheetViews><cols>");
        for (int column = 1; column <= widths.length; column++) {
            // The margin is for bold and capital letters, and for the zeros that a format adds to a time.
            int width = Math.max(NARROWEST, Math.min(WIDEST, widths[column - 1] * 11 / 10 + 2));
            xml.append("<col min=\"")
                    .append(column)
                    .append("\" max=\"")
                    .append(column)
                    .append("\" width=\"")
                    .append(width)
                    .append("\" customWidth=\"1\"/>");
        }
        return xml.append("</cols><sheetData>").toString();
    }

    @Override
    public void close() {
        formatting.close();
    }
}
