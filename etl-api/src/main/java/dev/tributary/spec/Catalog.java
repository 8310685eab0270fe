package dev.tributary.spec;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The records that may stand where an interface, such as a component or a task, is asked for. */
public final class Catalog {
    private final List<Shelf> shelves;
    private final Map<Shelf, List<Entry>> opened = new ConcurrentHashMap<>();
    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

    /** Some records, whose classes are loaded only when an element is not found on an earlier shelf. */
    public interface Shelf {
        List<Class<? extends Record>> records();
    }

    private record Entry(String name, Class<?> record) {
        static Entry of(Class<?> record) {
            return new Entry(record.getAnnotation(Element.class).value(), record);
        }
    }

    public Catalog(List<Shelf> shelves) {
        this.shelves = List.copyOf(shelves);
    }

    /** This catalog, and then these records. */
    public Catalog plus(List<Class<? extends Record>> records) {
        List<Shelf> all = new ArrayList<>(shelves);
        all.add(() -> records);
        return new Catalog(all);
    }

    /** The record with this name that is one of the {@code kinds}. A record is its own only choice. */
    public @Nullable Class<?> find(String name, List<Class<?>> kinds) {
        for (Class<?> kind : kinds) {
            if (kind.isRecord() && Entry.of(kind).name.equals(name)) {
                return kind;
            }
        }
        for (Shelf shelf : shelves) {
            for (Entry entry : open(shelf)) {
                if (entry.name.equals(name) && kinds.stream().anyMatch(kind -> kind.isAssignableFrom(entry.record))) {
                    return entry.record;
                }
            }
        }
        return null;
    }

    /** All that {@link #find} can give for one kind, by name. */
    public Map<String, Class<?>> choices(Class<?> kind) {
        Map<String, Class<?>> choices = new LinkedHashMap<>();
        for (Entry entry : kind.isRecord()
                ? List.of(Entry.of(kind))
                : shelves.stream().flatMap(shelf -> open(shelf).stream()).toList()) {
            if (kind.isAssignableFrom(entry.record)) {
                choices.putIfAbsent(entry.name, entry.record);
            }
        }
        return choices;
    }

    public Shape shapeOf(Class<?> record) {
        return shapes.computeIfAbsent(record, Shape::of);
    }

    private List<Entry> open(Shelf shelf) {
        return opened.computeIfAbsent(
                shelf, closed -> closed.records().stream().map(Entry::of).toList());
    }
}
