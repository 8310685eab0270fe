package dev.tributary.bench.data;

import dev.tributary.bench.data.GeneratedRows.Column;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.io.function.IOStream;
import org.jspecify.annotations.Nullable;

/** Orders as XML and as JSON. */
final class OrderDocuments {
    static final String XML_DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

    private static final int PAGE_ROWS = 5000;

    private OrderDocuments() {}

    /** Indented, and 1 GB at the standard scale. A NULL's element is left out. */
    static void writeXml(Path file, Scale scale) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(XML_DECLARATION + "<orders>\n");
            IOStream.adapt(Datasets.orders(4_500_000).shuffled().rows(scale)).forEach(row -> {
                out.write("  <order id=\"" + row.get(0) + "\" status=\"" + row.get(6) + "\">\n");
                out.write(element("customer", row.get(1)) + element("date", row.get(3)));
                out.write("    <item product=\"" + row.get(2) + "\"><quantity>" + row.get(4) + "</quantity>");
                out.write("<amount>" + row.get(5) + "</amount></item>\n");
                out.write(element("note", row.get(7)) + "  </order>\n");
            });
            out.write("</orders>\n");
        }
    }

    /** A folder of pages as an OData service sends them. Each links to the next by its file's name. */
    static void writeOdataPages(Path folder, Scale scale) throws IOException {
        Files.createDirectory(folder);
        GeneratedRows orders = Datasets.orders(1_000_000);
        Iterator<List<@Nullable String>> rows = orders.rows(scale).iterator();
        for (int first = 0; rows.hasNext(); first += PAGE_ROWS) {
            StringJoiner entities = new StringJoiner(",");
            for (int count = 0; count < PAGE_ROWS && rows.hasNext(); count++) {
                entities.add(entity(orders.columns(), rows.next()));
            }
            String link = rows.hasNext() ? ",\"@odata.nextLink\":\"orders-from-" + (first + PAGE_ROWS) + "\"" : "";
            Path page = folder.resolve(first == 0 ? "orders" : "orders-from-" + first);
            Files.writeString(page, "{\"value\":[" + entities + "]" + link + "}");
        }
    }

    static String escapeXml(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String element(String name, @Nullable String text) {
        return text == null ? "" : "    <" + name + ">" + escapeXml(text) + "</" + name + ">\n";
    }

    private static String entity(List<Column> columns, List<@Nullable String> row) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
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
