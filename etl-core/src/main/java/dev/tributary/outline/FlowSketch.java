package dev.tributary.outline;

import dev.tributary.data.Schema;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.xml.XmlElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data flow as it was bound, for those who draw it. It has every component in document order, even one that could
 * not be bound.
 *
 * @param unbound the first part that failed to bind, or -1
 */
public record FlowSketch(List<Part> parts, int unbound) {
    /**
     * A component.
     *
     * @param step its index among the steps, or -1 if it was not bound
     * @param written what it writes, if it is a destination
     */
    public record Part(
            String name,
            XmlElement element,
            List<Wire> inputs,
            int step,
            List<Port> outputs,
            @Nullable Schema written,
            @Nullable Bound bound) {}

    /** What a part was bound from and to. {@code located} is the last path that it asked its binder to find. */
    public record Bound(
            Component component,
            Binder binder,
            Node node,
            @Nullable FilePath located) {}

    /** {@code port} is null if the part that it comes from was not bound. */
    public record Wire(
            int part, String output, Input input, @Nullable Port port) {}
}
