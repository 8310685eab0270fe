package dev.tributary.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a package gets wrong, thrown by code that does not know the place. Whoever catches it adds that. */
public final class Mistake extends RuntimeException {
    private final List<String> messages;

    public Mistake(String message) {
        this(List.of(message));
    }

    private Mistake(List<String> messages) {
        super(String.join(" ", messages), null, false, false);
        this.messages = List.copyOf(messages);
    }

    /** Maps every item, and throws the mistakes of all of them together. */
    public static <T, R> List<R> mapAll(List<T> items, Function<T, R> mapper) {
        List<R> results = new ArrayList<>();
        List<String> messages = new ArrayList<>();
        for (T item : items) {
            try {
                results.add(mapper.apply(item));
            } catch (Mistake mistake) {
                messages.addAll(mistake.messages);
            }
        }
        throwIfAny(messages);
        return results;
    }

    public static void throwIfAny(List<String> messages) {
        if (!messages.isEmpty()) {
            throw new Mistake(messages);
        }
    }

    public List<String> messages() {
        return messages;
    }
}
