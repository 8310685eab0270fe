package dev.tributary.cli;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The options that a jar built on this one adds to every command.
 *
 * @param use is given the values of each, perhaps none, before a command runs. It may throw a
 *     {@link dev.tributary.diagnostic.Mistake}
 */
public record Extras(List<Option> options, Consumer<Function<Option, List<String>>> use) {
    static final Extras NONE = new Extras(List.of(), values -> {});

    /** It takes a value, and may be repeated. */
    public record Option(String name, String label, String meaning) {}
}
