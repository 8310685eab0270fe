package dev.tributary.xml;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Hands out names, for a package that is being written, that differ in more than letter case. */
public final class UniqueNames {
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    public UniqueNames(Collection<String> inUse) {
        taken.addAll(inUse);
    }

    public List<String> all() {
        return List.copyOf(taken);
    }

    public void reserve(String name) {
        taken.add(name);
    }

    public String claim(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
