package dev.tributary.task.file;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;

/** Guards a task that removes files: with no year, {@code archive/${year}/*} would name those of {@code archive} itself. */
final class EmptyNames {
    private EmptyNames() {}

    static void refuseIn(String attribute, Binder task) {
        String written = task.outline().element().attributes().getOrDefault(attribute, "");
        for (String name : written.split("[/\\\\]", -1)) {
            if (name.contains("${") && task.scope().expand(name).text().isEmpty()) {
                throw new Mistake(name + " is empty, so " + attribute
                        + " would name the files of another folder. Give it a value, or . for that very folder.");
            }
        }
    }
}
