package dev.tributary.bench.peer;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.tributary.bench.data.OrderField;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads orders with a StAX loop written for this one file. The parser is Aalto, which comes with fastexcel. */
public final class XmlToCsv {
    private static final List<OrderField> COLUMNS = List.of(OrderField.values());

    private XmlToCsv() {}

    public static void main(String[] files) throws IOException, XMLStreamException {
        try (InputStream in = Files.newInputStream(Path.of(files[0]));
                CsvWriter out =
                        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(Path.of(files[1]))) {
            out.writeRecord(COLUMNS.stream().map(OrderField::header).toList());
            XMLStreamReader xml = XMLInputFactory.newFactory().createXMLStreamReader(in);
            @Nullable String[] row = new String[COLUMNS.size()];
            while (xml.hasNext()) {
                xml.next();
                if (xml.isStartElement()) {
                    readElement(xml, row);
                } else if (xml.isEndElement() && xml.getLocalName().equals("order")) {
                    out.writeRecord(row);
                    Arrays.fill(row, null);
                }
            }
        }
    }

    private static void readElement(XMLStreamReader xml, @Nullable String[] row) throws XMLStreamException {
        switch (xml.getLocalName()) {
            case "order" -> {
                set(row, 0, xml.getAttributeValue(null, "id"));
                set(row, 6, xml.getAttributeValue(null, "status"));
            }
            case "customer" -> set(row, 1, xml.getElementText());
            case "item" -> set(row, 2, xml.getAttributeValue(null, "product"));
            case "date" -> set(row, 3, xml.getElementText());
            case "quantity" -> set(row, 4, xml.getElementText());
            case "amount" -> set(row, 5, xml.getElementText());
            case "note" -> set(row, 7, xml.getElementText());
            default -> {}
        }
    }

    private static void set(@Nullable String[] row, int index, String text) {
        row[index] = COLUMNS.get(index).parse(text).toString();
    }
}
