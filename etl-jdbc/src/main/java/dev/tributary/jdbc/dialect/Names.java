package dev.tributary.jdbc.dialect;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Matches a name that was typed with those that a database has. */
public final class Names {
    private Names() {}

    /** Letter case decides only between names that differ in nothing else. */
    public static Optional<String> match(String name, List<String> all, String plural) {
        List<String> alike = all.stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() > 1 && Collections.frequency(alike, name) != 1) {
            throw new Mistake("\"" + name + "\" could mean several " + plural + ": " + Wording.list(alike)
                    + ". Spell it exactly, or rename one.");
        }
        return alike.contains(name) ? Optional.of(name) : alike.stream().findFirst();
    }
}
