package dev.tributary.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders as indented XML, 1 GB at the standard scale. A NULL's element is left out. */
public final class XmlInput implements Input {
    public static final XmlInput ORDERS = new XmlInput();

    private XmlInput() {}

    @Override
    public String fileName() {
        return "orders.xml";
    }

    @Override
    public void write(Path file, Scale scale) throws IOException {
        Table orders = new Orders(4_500_000);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(Xml.DECLARATION + "<orders>\n");
            for (int number : RowOrder.shuffled().rowNumbers(orders, scale)) {
                List<@Nullable String> row = orders.row(number, scale);
                out.write("  <order id=\"" + row.get(0) + "\" status=\"" + row.get(6) + "\">\n");
                writeElement(out, "customer", row.get(1));
                writeElement(out, "date", row.get(3));
                out.write("    <item product=\"" + row.get(2) + "\"><quantity>" + row.get(4) + "</quantity>");
                out.write("<amount>" + row.get(5) + "</amount></item>\n");
                writeElement(out, "note", row.get(7));
                out.write("  </order>\n");
            }
            out.write("</orders>\n");
        }
    }

    private static void writeElement(Writer out, String name, @Nullable String text) throws IOException {
        if (text != null) {
            out.write("    <" + name + ">" + Xml.escape(text) + "</" + name + ">\n");
        }
    }
}
