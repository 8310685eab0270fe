package dev.tributary.plan;

import dev.tributary.spec.Fixed;

/** Names an output in the same data flow: {@code orders}, or {@code orders.error}. */
@Fixed
public record Input(String name) {
    /** The default of an {@code input} attribute: the component above. */
    public static final String ABOVE = "";

    public static final String DOC = "The output to read. By default, that of the component above.";

    public static Input parse(String text) {
        return new Input(text.strip());
    }
}
