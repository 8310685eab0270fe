package dev.tributary.component.xml.parse;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.diagnostic.Position;
import javax.xml.stream.XMLStreamConstants;

/** A document, one event at a time. Declarations of namespaces are not among an element's attributes. */
public interface XmlEvents {
    /** One of {@link XMLStreamConstants}. Text may be read, and is sure to come, only if it is {@code wanted}. */
    int next(boolean wanted);

    /** Where the current tag begins. */
    Position position();

    XmlName element();

    /** Of a start tag. */
    int attributeCount();

    XmlName attribute(int index);

    void appendAttribute(int index, Utf8Buffer to);

    /** Returns about how many characters that was. */
    int appendText(Utf8Buffer to);

    default String attributeValue(int index) {
        Utf8Buffer value = new Utf8Buffer(0);
        appendAttribute(index, value);
        return value.toString();
    }
}
