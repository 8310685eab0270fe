package dev.tributary.excel.xlsx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;

/** Gathers the number formats from the elements of a workbook's styles. */
final class StyleScanner {
    /** The format of each cell style, and the codes that the workbook defines. */
    final List<Integer> ids = new ArrayList<>();

    final Map<Integer, String> custom = new HashMap<>();
    private int beforeAlternatives;

    /** Of an item with alternatives, the last is the one that every program understands. */
    void visit(XMLStreamReader element) throws XMLStreamException {
        switch (element.getLocalName()) {
            case "styleSheet", "numFmts", "cellXfs" -> {}
            case "AlternateContent" -> beforeAlternatives = ids.size();
            case "Choice", "Fallback" ->
                ids.subList(beforeAlternatives, ids.size()).clear();
            default -> {
                if (element.getLocalName().equals("xf")) {
                    ids.add(XlsxWorkbook.number(element, "numFmtId", 0));
                } else if (element.getLocalName().equals("numFmt")) {
                    custom.put(
                            XlsxWorkbook.number(element, "numFmtId", -1),
                            XlsxWorkbook.attribute(element, "formatCode"));
                }
                ((XMLStreamReader2) element).skipElement();
            }
        }
    }
}
