package dev.tributary.bench.data;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated CSV file: UTF-8, with a header and LF line ends. An empty field is NULL. */
public final class CsvInput implements Input {
    public static final CsvInput ORDERS = new CsvInput("orders.csv", new Orders(), RowOrder.shuffled());
    public static final CsvInput ORDERS_SORTED =
            new CsvInput("orders-sorted.csv", new Orders(), RowOrder.sortedBy("customer_id"));
    public static final CsvInput TEN_ORDERS = new CsvInput("ten-orders.csv", new Orders(), RowOrder.first(10));
    public static final CsvInput ORDERS_TO_LOAD =
            new CsvInput("orders-to-load.csv", new Orders(2_000_000), RowOrder.shuffled());
    public static final CsvInput SHEET_ORDERS =
            new CsvInput("sheet-orders.csv", new Orders(500_000), RowOrder.shuffled());
    public static final CsvInput CUSTOMERS = new CsvInput("customers.csv", new Customers(), RowOrder.shuffled());
    public static final CsvInput CUSTOMERS_SORTED =
            new CsvInput("customers-sorted.csv", new Customers(), RowOrder.sortedBy("customer_id"));
    public static final CsvInput EVENTS = new CsvInput("events.csv", new Events(), RowOrder.shuffled());
    public static final CsvInput PRODUCTS = new CsvInput("products.csv", new Products(), RowOrder.shuffled());

    private final String fileName;
    private final Table table;
    private final RowOrder order;

    private CsvInput(String fileName, Table table, RowOrder order) {
        this.fileName = fileName;
        this.table = table;
        this.order = order;
    }

    public List<Column> columns() {
        return table.columns();
    }

    @Override
    public String fileName() {
        return fileName;
    }

    @Override
    public void write(Path file, Scale scale) throws IOException {
        try (CsvWriter writer = writer(file)) {
            writer.writeRecord(Column.names(columns()));
            rows(scale).forEach(writer::writeRecord);
        }
    }

    public static CsvWriter writer(Path file) throws IOException {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    }

    Stream<List<@Nullable String>> rows(Scale scale) {
        return Arrays.stream(order.rowNumbers(table, scale)).mapToObj(number -> table.row(number, scale));
    }
}
