package dev.tributary.component.xml.parse;

import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * The name of an element or an attribute.
 *
 * @param prefix empty if it has none
 * @param inPaths the name by which a path knows it
 */
public record XmlName(String prefix, String local, String inPaths) {
    /** xsi:type keeps a prefix, since elements often have a type too. */
    static XmlName ofAttribute(String prefix, String local, @Nullable String namespace) {
        return new XmlName(
                prefix, local, XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace) ? "xsi:" + local : local);
    }

    @Override
    public String toString() {
        return prefix.isEmpty() ? local : prefix + ":" + local;
    }
}
