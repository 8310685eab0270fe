package dev.tributary.bench.peer;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.tributary.bench.BenchmarkException;
import dev.tributary.bench.data.OrderField;
import java.io.IOException;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Reads a sheet of orders with fastexcel. It refuses a cell of the wrong type, so it also checks written workbooks. */
public final class SheetToCsv {
    private static final List<OrderField> COLUMNS = List.of(OrderField.values());
    private static final MathContext EXCEL_DIGITS = new MathContext(15);

    private SheetToCsv() {}

    public static void main(String[] files) throws IOException {
        convert(Path.of(files[0]), Path.of(files[1]));
    }

    public static void convert(Path workbook, Path csv) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(workbook.toFile(), new ReadingOptions(true, false));
                Stream<Row> rows = book.getFirstSheet().openStream();
                CsvWriter out =
                        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(csv)) {
            rows.forEach(row -> out.writeRecord(fields(row)));
        } catch (ExcelReaderException | IOException | ArithmeticException failure) {
            throw new BenchmarkException("%s is not a sheet of orders: %s", workbook, failure.getMessage());
        }
    }

    private static List<@Nullable String> fields(Row row) {
        if (row.getCellCount() > COLUMNS.size()) {
            throw new ExcelReaderException("row " + row.getRowNum() + " has too many cells");
        }
        List<@Nullable String> fields = new ArrayList<>(COLUMNS.size());
        for (int index = 0; index < COLUMNS.size(); index++) {
            Cell cell = index < row.getCellCount() ? row.getCell(index) : null;
            OrderField field = row.getRowNum() == 1 ? OrderField.NOTE : COLUMNS.get(index);
            fields.add(cell == null || cell.getType() == CellType.EMPTY ? null : text(cell, field));
        }
        return fields;
    }

    private static String text(Cell cell, OrderField field) {
        return switch (field) {
            case ORDER_ID -> Long.toString(cell.asNumber().longValueExact());
            case CUSTOMER_ID, PRODUCT_ID, QUANTITY ->
                Integer.toString(cell.asNumber().intValueExact());
            case AMOUNT ->
                cell.asNumber()
                        .round(EXCEL_DIGITS)
                        .setScale(2, RoundingMode.UNNECESSARY)
                        .toPlainString();
            case ORDER_DATE -> {
                String format = cell.getDataFormatString();
                if (format == null || !format.contains("yy")) {
                    throw new ExcelReaderException(cell.getAddress() + " has no date style");
                }
                yield cell.asDate().toLocalDate().toString();
            }
            case STATUS, NOTE -> cell.asString();
        };
    }
}
