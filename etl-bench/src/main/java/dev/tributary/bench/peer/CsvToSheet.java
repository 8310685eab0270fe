package dev.tributary.bench.peer;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.tributary.bench.data.OrderField;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes orders as typed cells with fastexcel. */
public final class CsvToSheet {
    private static final List<OrderField> COLUMNS = List.of(OrderField.values());
    private static final int DATE_COLUMN = COLUMNS.indexOf(OrderField.ORDER_DATE);
    private static final int ROWS_PER_FLUSH = 1000;

    private CsvToSheet() {}

    public static void main(String[] files) throws IOException {
        convert(Path.of(files[0]), Path.of(files[1]));
    }

    public static void convert(Path csv, Path workbook) throws IOException {
        try (CsvReader<CsvRecord> records = CsvReader.builder().ofCsvRecord(csv);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(workbook), 1 << 16);
                Workbook book = new Workbook(out, "etl-bench", "1.0")) {
            Worksheet sheet = book.newWorksheet("Orders");
            int row = 0;
            int unstyled = 1;
            for (CsvRecord record : records) {
                for (int index = 0; index < COLUMNS.size(); index++) {
                    String text = record.getField(index);
                    if (!text.isEmpty()) {
                        write(
                                sheet,
                                row,
                                index,
                                row == 0 ? text : COLUMNS.get(index).parse(text));
                    }
                }
                if (++row % ROWS_PER_FLUSH == 0) {
                    styleDates(sheet, unstyled, row);
                    unstyled = row;
                    sheet.flush();
                }
            }
            styleDates(sheet, unstyled, row);
        }
    }

    private static void styleDates(Worksheet sheet, int from, int to) {
        if (from < to) {
            sheet.range(from, DATE_COLUMN, to - 1, DATE_COLUMN)
                    .style()
                    .format("yyyy-mm-dd")
                    .set();
        }
    }

    private static void write(Worksheet sheet, int row, int column, Object value) {
        if (value instanceof Number number) {
            sheet.value(row, column, number);
        } else if (value instanceof LocalDate date) {
            sheet.value(row, column, date);
        } else {
            sheet.inlineString(row, column, value.toString());
        }
    }
}
