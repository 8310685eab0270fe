package dev.tributary.component.xml;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.component.xml.parse.XmlEvents;
import dev.tributary.component.xml.parse.XmlName;
import javax.xml.stream.XMLStreamConstants;

/** Writes a row's events as XML again, for the error output. The parser does not keep the characters that it read. */
final class RowMarkup {
    /** A row may have far more in it than its columns read. */
    private static final int LONGEST = 1 << 20;

    private final Utf8Buffer markup = new Utf8Buffer(64);
    private final Utf8Buffer value = new Utf8Buffer(64);
    private boolean tagIsOpen;

    void add(int event, XmlEvents xml) {
        if (markup.length() > LONGEST) {
            return;
        }
        if (event == XMLStreamConstants.END_ELEMENT && tagIsOpen) {
            markup.append("/>");
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            name("</", xml.element(), ">");
        } else if (event == XMLStreamConstants.START_ELEMENT) {
            name(tagIsOpen ? "><" : "<", xml.element(), "");
            for (int index = 0; index < xml.attributeCount(); index++) {
                name(" ", xml.attribute(index), "=\"");
                xml.appendAttribute(index, value);
                moveValue(true);
                markup.append("\"");
            }
        } else {
            markup.append(tagIsOpen ? ">" : "");
            xml.appendText(value);
            moveValue(false);
        }
        tagIsOpen = event == XMLStreamConstants.START_ELEMENT;
    }

    /** Valid until the next {@link #clear}. */
    Utf8Buffer text() {
        if (markup.length() > LONGEST) {
            markup.append("...");
        }
        return markup;
    }

    void clear() {
        markup.clear();
        tagIsOpen = false;
    }

    private void name(String before, XmlName name, String after) {
        markup.append(before);
        markup.append(name.toString());
        markup.append(after);
    }

    private void moveValue(boolean isQuoted) {
        byte[] bytes = value.bytes();
        int copied = 0;
        for (int at = 0; at < value.length(); at++) {
            if (bytes[at] == '&' || bytes[at] == '<' || (bytes[at] == '"' && isQuoted)) {
                markup.append(bytes, copied, at - copied);
                markup.append(bytes[at] == '&' ? "&amp;" : bytes[at] == '<' ? "&lt;" : "&quot;");
                copied = at + 1;
            }
        }
        markup.append(bytes, copied, value.length() - copied);
        value.clear();
    }
}
