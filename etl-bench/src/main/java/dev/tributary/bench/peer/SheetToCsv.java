package dev.tributary.bench.peer;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.tributary.bench.BenchmarkException;
import dev.tributary.bench.data.Column;
import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.CsvStyle;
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
    private static final List<Column> COLUMNS = CsvInput.SHEET_ORDERS.columns();
    private static final MathContext EXCEL_DIGITS = new MathContext(15);

    private SheetToCsv() {}

    public static void main(String[] files) throws IOException {
        convert(Path.of(files[0]), Path.of(files[1]));
    }

    public static void convert(Path workbook, Path csv) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(workbook.toFile(), new ReadingOptions(true, false));
                Stream<Row> rows = book.getFirstSheet().openStream();
                CsvWriter out = CsvStyle.PLAIN.writer(csv)) {
            rows.forEach(row -> out.writeRecord(fields(row)));
        } catch (ExcelReaderException | IOException | ArithmeticException failure) {
            throw new BenchmarkException(workbook + " is not a sheet of orders: " + failure.getMessage(), failure);
        }
    }

    private static List<@Nullable String> fields(Row row) {
        if (row.getCellCount() > COLUMNS.size()) {
            throw new ExcelReaderException("row " + row.getRowNum() + " has too many cells");
        }
        List<@Nullable String> fields = new ArrayList<>(COLUMNS.size());
        for (int index = 0; index < COLUMNS.size(); index++) {
            Cell cell = index < row.getCellCount() ? row.getCell(index) : null;
            String type = row.getRowNum() == 1 ? "string" : COLUMNS.get(index).type();
            fields.add(cell == null || cell.getType() == CellType.EMPTY ? null : text(cell, type));
        }
        return fields;
    }

    private static String text(Cell cell, String type) {
        return switch (type) {
            case "int64" -> Long.toString(cell.asNumber().longValueExact());
            case "int32" -> Integer.toString(cell.asNumber().intValueExact());
            case "decimal(12,2)" ->
                cell.asNumber()
                        .round(EXCEL_DIGITS)
                        .setScale(2, RoundingMode.UNNECESSARY)
                        .toPlainString();
            case "date" -> {
                String format = cell.getDataFormatString();
                if (format == null || !format.contains("yy")) {
                    throw new ExcelReaderException(cell.getAddress() + " has no date style");
                }
                yield cell.asDate().toLocalDate().toString();
            }
            default -> cell.asString();
        };
    }
}
