package dev.tributary.component.xml;

import dev.tributary.component.source.TextBuffer;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Writes a row's events as XML again, for the error output. The parser does not keep the characters that it read. */
final class RowMarkup {
    /** A row may have far more in it than its columns read. */
    private static final int LONGEST = 1 << 20;

    private final TextBuffer markup = new TextBuffer();
    private boolean tagIsOpen;

    void add(XMLStreamReader event) {
        if (markup.length() > LONGEST) {
            return;
        }
        if (event.isEndElement() && tagIsOpen) {
            markup.append("/>");
        } else if (event.isEndElement()) {
            name(markup.append("</"), event.getPrefix(), event.getLocalName()).append(">");
        } else if (event.isStartElement()) {
            name(markup.append(tagIsOpen ? "><" : "<"), event.getPrefix(), event.getLocalName());
            for (int index = 0; index < event.getAttributeCount(); index++) {
                name(markup.append(" "), event.getAttributePrefix(index), event.getAttributeLocalName(index));
                markup.append("=\"")
                        .append(escaped(event.getAttributeValue(index)).replace("\"", "&quot;"))
                        .append("\"");
            }
        } else {
            markup.append(tagIsOpen ? ">" : "").append(escaped(event.getText()));
        }
        tagIsOpen = event.isStartElement();
    }

    /** Valid until the next {@link #clear}. */
    TextBuffer text() {
        return markup.length() > LONGEST ? markup.append("...") : markup;
    }

    void clear() {
        markup.clear();
        tagIsOpen = false;
    }

    private static TextBuffer name(TextBuffer to, @Nullable String prefix, String local) {
        return (prefix == null || prefix.isEmpty() ? to : to.append(prefix).append(":")).append(local);
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
