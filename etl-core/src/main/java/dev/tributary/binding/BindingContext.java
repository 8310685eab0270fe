package dev.tributary.binding;

import dev.tributary.element.Catalog;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Task;
import dev.tributary.spec.Expanded;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.dataformat.xml.XmlMapper;

/**
 * What the engine binds every package of a request in. Elements see only its environment.
 *
 * @param mapper the run's one, which reads its packages and converts their attributes
 * @param backend what runs data flows; null for the embedded engine
 */
public record BindingContext(
        Environment environment,
        Catalog catalog,
        XmlMapper mapper,
        Packages packages,
        StateKeeper states,
        BindingHarness harness,
        @Nullable Backend backend) {

    /** Finds the packages that others call. */
    public interface Packages {
        /** Binds the package that {@code caller} names, with values for its parameters, as {@link Task#bind} does. */
        Task.Action bind(String name, Map<String, Expanded> arguments, ElementBinder caller);
    }
}
