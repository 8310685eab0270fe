package dev.tributary.engine;

import dev.tributary.diagnostic.Problems;
import dev.tributary.plan.Component;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Task;
import dev.tributary.spec.Catalog;
import dev.tributary.spec.Element;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Adds the elements of the extensions on a class path to those that are built in. */
public final class Extensions {
    private static final List<Class<?>> KINDS = List.of(Component.class, Task.class, Connection.class);

    private Extensions() {}

    public static Catalog catalog(ClassLoader classLoader, Problems problems) {
        Catalog catalog = BuiltIns.catalog();
        try {
            for (Extension extension : ServiceLoader.load(Extension.class, classLoader)) {
                for (Class<? extends Record> element : extension.elements()) {
                    String fault = faultOf(element, catalog);
                    if (fault == null) {
                        catalog = catalog.plus(List.of(element));
                    } else {
                        problems.error(
                                null,
                                "extension " + extension.getClass().getName() + ": " + element.getName() + " " + fault);
                    }
                }
            }
        } catch (ServiceConfigurationError | LinkageError broken) {
            problems.error(
                    null,
                    "an extension cannot be loaded: " + broken + ". Check its META-INF/services/"
                            + Extension.class.getName() + ", and its dependencies.");
        }
        return catalog;
    }

    private static @Nullable String faultOf(Class<?> record, Catalog known) {
        Element element = record.getAnnotation(Element.class);
        List<Class<?>> kinds =
                KINDS.stream().filter(kind -> kind.isAssignableFrom(record)).toList();
        if (element == null || kinds.isEmpty() || !Modifier.isPublic(record.getModifiers())) {
            return "is not an element. Make it a public record with @Element that implements Component, Task or Connection.";
        }
        for (Class<?> kind : kinds) {
            Class<?> other = known.find(element.value(), List.of(kind));
            if (other != null) {
                return "is named <" + element.value() + ">, as " + other.getName() + " is. Give it another name.";
            }
        }
        return null;
    }
}
