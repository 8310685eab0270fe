package dev.tributary.xml;

import dev.tributary.diagnostic.Position;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** An element as it was written. */
public record XmlElement(
        String name,
        String namespace,
        Position position,
        Map<String, String> attributes,
        List<XmlElement> children,
        String text)
        implements Serializable {

    /** What a message calls it: {@code sort "by-dept"}, or {@code sort}. */
    public String label() {
        String given = attributes.get("name");
        return given == null ? name : name + " \"" + given + "\"";
    }
}
