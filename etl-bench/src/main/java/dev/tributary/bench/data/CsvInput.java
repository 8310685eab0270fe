package dev.tributary.bench.data;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated CSV file. */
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
    private final CsvStyle style;

    CsvInput(String fileName, Table table, RowOrder order) {
        this(fileName, table, order, CsvStyle.PLAIN);
    }

    private CsvInput(String fileName, Table table, RowOrder order, CsvStyle style) {
        this.fileName = fileName;
        this.table = table;
        this.order = order;
        this.style = style;
    }

    CsvInput in(CsvStyle other) {
        return new CsvInput(fileName, table, order, other);
    }

    public CsvStyle style() {
        return style;
    }

    public int rowCount(Scale scale) {
        return table.rowCount(scale);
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
        try (CsvWriter writer = style.writer(file)) {
            writer.writeRecord(Column.names(columns()));
            rows(scale).forEach(writer::writeRecord);
        }
    }

    Stream<List<@Nullable String>> rows(Scale scale) {
        return Arrays.stream(order.rowNumbers(table, scale)).mapToObj(number -> table.row(number, scale));
    }
}
