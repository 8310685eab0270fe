package dev.tributary.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The records that may stand where an interface, such as a component or a task, is asked for. */
public final class Catalog {
    private final List<Class<? extends Record>> records;
    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

    public Catalog(List<Class<? extends Record>> records) {
        this.records = List.copyOf(records);
    }

    /** By the name of the element. A record is its own only choice. */
    public Map<String, Class<?>> choices(Class<?> wanted) {
        Map<String, Class<?>> choices = new LinkedHashMap<>();
        for (Class<?> record : wanted.isRecord() ? List.of(wanted) : records) {
            if (wanted.isAssignableFrom(record)) {
                choices.putIfAbsent(record.getAnnotation(Element.class).value(), record);
            }
        }
        return choices;
    }

    public Shape shapeOf(Class<?> record) {
        return shapes.computeIfAbsent(record, Shape::of);
    }
}
