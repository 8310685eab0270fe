package dev.tributary.engine.starter;

import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Hands out names that differ in more than letter case. */
final class Names {
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    Names(Collection<String> reserved) {
        taken.addAll(reserved);
    }

    /** What a file's or a table's name gives as the name of a component. */
    static String slug(String text) {
        String slug = text.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_]+", "-")
                .replaceAll("^-|-$", "");
        return slug.isEmpty() ? "rows" : slug;
    }

    String take(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
