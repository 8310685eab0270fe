package dev.tributary.element;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records that may stand where an interface, such as a component or a task, is asked for. Safe for any thread. */
public final class Catalog {
    private final List<Section> sections;
    private final Map<Section, List<Entry>> opened = new ConcurrentHashMap<>();
    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

    /** Some elements, which are listed only when one is not found in an earlier section. */
    public interface Section {
        List<Entry> entries();
    }

    /**
     * An element, whose record need not be loaded until a package has it.
     *
     * @param kind its record, or an interface of that
     * @param record gives null if {@code artifact}, which has the record, is not on the class path
     */
    public record Entry(String name, Class<?> kind, String artifact, Supplier<@Nullable Class<?>> record) {
        public static Entry of(Class<?> record) {
            return new Entry(record.getAnnotation(Element.class).value(), record, "", () -> record);
        }
    }

    public Catalog(List<Section> sections) {
        this.sections = List.copyOf(sections);
    }

    public static List<Entry> entriesOf(Class<?>... records) {
        return Arrays.stream(records).map(Entry::of).toList();
    }

    /** This catalog, and then these records. */
    public Catalog plus(List<Class<? extends Record>> records) {
        List<Section> all = new ArrayList<>(sections);
        all.add(() -> records.stream().map(Entry::of).toList());
        return new Catalog(all);
    }

    /**
     * The record with this name that is one of the {@code kinds}. A record is its own only choice.
     *
     * @throws Mistake if it belongs to a connector that cannot be had
     */
    public @Nullable Class<?> find(String name, List<Class<?>> kinds) {
        for (Class<?> kind : kinds) {
            if (kind.isRecord() && Entry.of(kind).name.equals(name)) {
                return kind;
            }
        }
        for (Section section : sections) {
            for (Entry entry : open(section)) {
                if (entry.name.equals(name) && kinds.stream().anyMatch(kind -> kind.isAssignableFrom(entry.kind))) {
                    Class<?> record = entry.record.get();
                    if (record == null) {
                        throw new Mistake("<" + name + "> comes with " + entry.artifact
                                + ", which is not on the class path. Add it to the dependencies.");
                    }
                    return record;
                }
            }
        }
        return null;
    }

    /** The names of the elements of one kind. No connector is fetched for these. */
    public List<String> names(Class<?> kind) {
        return entries(kind).map(Entry::name).distinct().toList();
    }

    /** All that {@link #find} can give for one kind, by name. Every connector is fetched for these. */
    public Map<String, Class<?>> choices(Class<?> kind) {
        Map<String, Class<?>> choices = new LinkedHashMap<>();
        entries(kind).forEach(entry -> choices.computeIfAbsent(entry.name, name -> entry.record.get()));
        return choices;
    }

    public Shape shapeOf(Class<?> record) {
        return shapes.computeIfAbsent(record, Shape::of);
    }

    private Stream<Entry> entries(Class<?> kind) {
        return kind.isRecord()
                ? Stream.of(Entry.of(kind))
                : sections.stream()
                        .flatMap(section -> open(section).stream())
                        .filter(entry -> kind.isAssignableFrom(entry.kind));
    }

    private List<Entry> open(Section section) {
        return opened.computeIfAbsent(section, Section::entries);
    }
}
