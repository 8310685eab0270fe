package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Matches a name that was typed with those that a database has. */
final class Names {
    private Names() {}

    /** Letter case decides only between names that differ in nothing else. */
    static <T> Optional<T> match(String name, List<T> all, Function<T, String> nameOf, String plural) {
        List<T> alike = all.stream()
                .filter(one -> nameOf.apply(one).equalsIgnoreCase(name))
                .toList();
        List<T> exact =
                alike.stream().filter(one -> nameOf.apply(one).equals(name)).toList();
        if (alike.size() > 1 && exact.size() != 1) {
            throw new Mistake("\"" + name + "\" could mean several " + plural + ": "
                    + Wording.list(alike.stream().map(nameOf).toList()) + ". Spell it exactly, or rename one.");
        }
        return (exact.isEmpty() ? alike : exact).stream().findFirst();
    }
}
