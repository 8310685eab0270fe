package dev.tributary.statestore;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Component;
import dev.tributary.plan.Task;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Expander;
import dev.tributary.spec.WritesDatabase;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a task writes to and depends on, as its XML says, so that it is known before the tasks inside it are bound. */
final class Destinations {
    static final String TABLE = "table ";
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}:$]+)|[@:]([\\p{L}\\w]+(?:\\.[\\p{L}\\w]+)*)");
    private static final int MOST_NAMED = 20;

    private Destinations() {}

    /** As they are written, such as {@code out/${day}.csv}; a table also with the parameters in its name filled in. */
    static List<String> named(ElementBinder binder) {
        Expander fixed = reference -> isFixed(Expander.nameIn(reference), binder.scope())
                ? binder.scope().valueOf(reference)
                : null;
        return andThoseInside(binder.outline().element())
                .map(Destinations::nameOf)
                .flatMap(Stream::ofNullable)
                .flatMap(name -> name.startsWith(TABLE) && binder.isComponent()
                        ? Stream.of(name, fixed.expand(name).text())
                        : Stream.of(name))
                .distinct()
                .limit(MOST_NAMED)
                .toList();
    }

    /** Whether any destination adds its rows to those that are there. */
    static boolean appends(XmlElement task) {
        return andThoseInside(task)
                .filter(element -> element.name().endsWith("-destination"))
                .anyMatch(element -> element.attributes()
                        .getOrDefault("mode", element.attributes().containsKey("table") ? "append" : "")
                        .equals("append"));
    }

    private static boolean isFixed(String name, VariableScope scope) {
        return !name.startsWith("run.")
                && scope.hasVariable(name)
                && !scope.declared(name).assignable();
    }

    /** The names of the variables that an element, or any inside it, seems to use. */
    static Stream<String> variablesIn(XmlElement element) {
        return andThoseInside(element)
                .flatMap(part -> Stream.concat(Stream.of(part.text()), part.attributes().values().stream()))
                .flatMap(text -> VARIABLE.matcher(text).results())
                .map(use -> use.group(1) != null ? use.group(1) : use.group(2))
                .distinct();
    }

    private static @Nullable String nameOf(XmlElement element) {
        String table = element.attributes().get("table");
        if (!element.name().endsWith("-destination") && !element.name().equals("scd")) {
            return null;
        }
        return table == null ? element.attributes().get("path") : TABLE + table;
    }

    /** The databases that the binder's task loads, in document order. */
    static List<DatabaseConnection.Handle> databases(ElementBinder binder) {
        Map<String, DatabaseConnection.Handle> found = new LinkedHashMap<>();
        andThoseInside(binder.outline().element())
                .map(element -> connectionOf(element, binder))
                .flatMap(Stream::ofNullable)
                .distinct()
                .map(name -> DatabaseConnection.named(name, binder))
                .forEach(database -> found.putIfAbsent(database.identity(), database));
        return new ArrayList<>(found.values());
    }

    private static @Nullable String connectionOf(XmlElement element, ElementBinder binder) {
        Class<?> record = binder.context().catalog().find(element.name(), List.of(Component.class, Task.class));
        WritesDatabase writes = record == null ? null : record.getAnnotation(WritesDatabase.class);
        String written = writes == null ? null : element.attributes().get(writes.value());
        try {
            Expanded name = written == null ? null : binder.scope().expand(written);
            return name == null || !name.isKnown() ? null : name.text();
        } catch (Mistake declaredFurtherIn) {
            return null;
        }
    }

    /** Without handlers, whose writes are no part of the load. */
    static Stream<XmlElement> andThoseInside(XmlElement element) {
        return Stream.concat(
                Stream.of(element),
                element.children().stream()
                        .filter(child -> !child.name().startsWith("on-"))
                        .flatMap(Destinations::andThoseInside));
    }
}
