package dev.tributary.plan;

import dev.tributary.spec.Expanded;
import java.util.Map;

/** Finds the packages that others call. */
public interface Packages {
    /**
     * Binds the package that {@code caller} names, as {@link Task#bind} does.
     *
     * @param arguments values for its parameters
     */
    Task.Action bind(String name, Map<String, Expanded> arguments, Binder caller);
}
