package dev.tributary.element;

import dev.tributary.xml.XmlElement;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A child element that its parent binds when it needs to, and again when variables have changed. Every declared
 * element may have a {@code name}.
 *
 * @param type the element's record; null if there is no such element, which has been reported
 */
public record Declaration<T>(XmlElement element, @Nullable Class<? extends T> type) implements Serializable {
    /** Something to bind in the place of the element's record. The caller sees to it that it is a {@code T}. */
    @SuppressWarnings("unchecked")
    public T standIn(Object other) {
        return (T) other;
    }

    public @Nullable String name() {
        return element.attributes().get("name");
    }
}
