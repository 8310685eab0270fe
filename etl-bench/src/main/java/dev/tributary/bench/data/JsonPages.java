package dev.tributary.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A folder of orders as an OData service sends them. Each page links to the next by its file's name. */
final class JsonPages implements Input {
    private static final int PAGE_ROWS = 5000;
    private static final Table ORDERS = new Orders(1_000_000);

    @Override
    public String fileName() {
        return "odata";
    }

    @Override
    public void write(Path folder, Scale scale) throws IOException {
        Files.createDirectory(folder);
        int rows = ORDERS.rowCount(scale);
        for (int first = 0; first < rows; first += PAGE_ROWS) {
            int end = Math.min(rows, first + PAGE_ROWS);
            String link = end < rows ? ",\"@odata.nextLink\":\"" + pageName(end) + "\"" : "";
            StringJoiner page = new StringJoiner(",", "{\"value\":[", "]" + link + "}");
            for (int number = first; number < end; number++) {
                page.add(entity(ORDERS.row(number, scale)));
            }
            Files.writeString(folder.resolve(pageName(first)), page.toString());
        }
    }

    private static String pageName(int firstRow) {
        return firstRow == 0 ? "orders" : "orders-from-" + firstRow;
    }

    private static String entity(List<@Nullable String> row) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
        List<Column> columns = ORDERS.columns();
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            String value = row.get(index);
            boolean quoted = column.type().equals("string") || column.type().equals("date");
            fields.add(quote(column.name()) + ":" + (quoted && value != null ? quote(value) : value));
        }
        return fields.toString();
    }

    private static String quote(String text) {
        return '"' + text.replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
