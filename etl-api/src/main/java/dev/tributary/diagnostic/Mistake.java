package dev.tributary.diagnostic;

import dev.tributary.spec.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a package gets wrong, thrown by code that does not know the place. Whoever catches it adds that. */
public final class Mistake extends RuntimeException {
    private final List<String> messages;
    private final boolean isAboutColumns;

    public Mistake(String message) {
        this(List.of(message), false);
    }

    private Mistake(List<String> messages, boolean isAboutColumns) {
        super(String.join(" ", messages), null, false, false);
        this.messages = List.copyOf(messages);
        this.isAboutColumns = isAboutColumns;
    }

    /** A column that is missing, or is there twice. A file's changed header can cause that in a sound package. */
    public static Mistake aboutColumns(String message) {
        return new Mistake(List.of(message), true);
    }

    /** Maps every item, and throws the mistakes of all of them together. */
    public static <T, R> List<R> mapAll(List<T> items, Function<T, R> mapper) {
        List<R> results = new ArrayList<>();
        List<String> messages = new ArrayList<>();
        boolean allAreAboutColumns = true;
        for (T item : items) {
            try {
                results.add(mapper.apply(item));
            } catch (Mistake mistake) {
                messages.addAll(mistake.messages);
                allAreAboutColumns &= mistake.isAboutColumns;
            }
        }
        if (!messages.isEmpty()) {
            throw new Mistake(messages, allAreAboutColumns);
        }
        return results;
    }

    public static void throwIfAny(List<String> messages) {
        if (!messages.isEmpty()) {
            throw new Mistake(messages, false);
        }
    }

    public static void throwIfAnyAboutColumns(List<String> messages) {
        if (!messages.isEmpty()) {
            throw new Mistake(messages, true);
        }
    }

    /** The same mistake in other words. */
    public Mistake reworded(String message) {
        return new Mistake(List.of(message), isAboutColumns);
    }

    @Internal
    public boolean isAboutColumns() {
        return isAboutColumns;
    }

    public List<String> messages() {
        return messages;
    }
}
