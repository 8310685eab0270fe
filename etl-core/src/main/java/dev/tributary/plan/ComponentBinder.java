package dev.tributary.plan;

import static java.util.Objects.requireNonNull;

import dev.tributary.spec.XmlElement;
import java.nio.file.Path;
import java.util.Map;

/** A {@link Binder} within a data flow. */
public final class ComponentBinder extends Binder {
    private final Map<Input, Port> ports;
    private final Map<Path, XmlElement> written;
    private final XmlElement element;

    ComponentBinder(XmlElement element, Binder flow, Map<Input, Port> ports, Map<Path, XmlElement> written) {
        super(element, flow);
        this.element = element;
        this.ports = ports;
        this.written = written;
    }

    /** The stream that one of the component's attributes names. */
    public Port resolve(Input input) {
        return requireNonNull(ports.get(input));
    }

    /** The file at a path, which no other component of the flow may write. */
    public Path claim(FilePath path) {
        Path file = resolve(path);
        XmlElement other = written.putIfAbsent(FilePath.identity(file), element);
        if (other != null) {
            error(path + " is also written by the " + other.label() + " on line "
                    + other.position().line() + ", and one would replace the other. Give each its own file.");
        }
        return file;
    }
}
