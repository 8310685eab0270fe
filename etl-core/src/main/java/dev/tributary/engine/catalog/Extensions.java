package dev.tributary.engine.catalog;

import dev.tributary.element.Catalog;
import dev.tributary.expression.function.Functions;
import dev.tributary.plan.Component;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Libraries;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.spec.Element;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds what a class path adds to the engine: extensions, with their elements. */
public final class Extensions {
    private static final List<Class<?>> KINDS = List.of(Component.class, Task.class, Connection.class);

    private final List<Extension> all = new ArrayList<>();
    private Catalog catalog;

    public Extensions(ClassLoader classLoader, Libraries libraries, Problems problems) {
        catalog = BuiltIns.catalog(new Connectors(classLoader, libraries));
        try {
            for (Extension extension : ServiceLoader.load(Extension.class, classLoader)) {
                all.add(extension);
                if (!Connectors.include(extension)) {
                    extension.elements().forEach(element -> add(element, extension, problems));
                }
            }
            Functions.check(all, fault -> problems.error(null, fault));
        } catch (ServiceConfigurationError | LinkageError broken) {
            problems.error(null, explain(broken));
        }
    }

    /** The elements that are built in, and those on a class path. */
    public static Catalog catalog(ClassLoader classLoader, Problems problems) {
        return new Extensions(classLoader, Libraries.NONE, problems).catalog;
    }

    public Catalog catalog() {
        return catalog;
    }

    public List<Extension> all() {
        return List.copyOf(all);
    }

    static String explain(Error broken) {
        return "an extension cannot be loaded: " + broken + ". Check its META-INF/services/" + Extension.class.getName()
                + ", and its dependencies.";
    }

    private void add(Class<? extends Record> record, Extension extension, Problems problems) {
        String fault = faultOf(record);
        if (fault == null) {
            catalog = catalog.plus(List.of(record));
        } else {
            problems.error(null, "extension " + extension.getClass().getName() + ": " + record.getName() + " " + fault);
        }
    }

    private @Nullable String faultOf(Class<?> record) {
        Element element = record.getAnnotation(Element.class);
        List<Class<?>> kinds =
                KINDS.stream().filter(kind -> kind.isAssignableFrom(record)).toList();
        if (element == null || kinds.isEmpty() || !Modifier.isPublic(record.getModifiers())) {
            return "is not an element. Make it a public record with @Element that implements Component, Task or Connection.";
        }
        for (Class<?> kind : kinds) {
            if (catalog.names(kind).contains(element.value())) {
                Class<?> other = catalog.choices(kind).get(element.value());
                return "is named <" + element.value() + ">, as "
                        + (other == null ? "a connector's element" : other.getName()) + " is. Give it another name.";
            }
        }
        return null;
    }
}
