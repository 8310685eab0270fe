package dev.tributary.task.file;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Guards a task that removes files: with no year, {@code archive/${year}/*} would name those of {@code archive} itself. */
final class EmptyNames {
    /** A variable's default may have a slash in it. */
    private static final Pattern NAME = Pattern.compile("(?:\\$\\{(?:[^{}]|\\{[^{}]*+})*+}|[^/\\\\])++");

    private EmptyNames() {}

    static void refuseIn(String attribute, Binder task) {
        String written = ElementBinder.of(task).outline().element().attributes().getOrDefault(attribute, "");
        for (String name :
                NAME.matcher(written).results().map(MatchResult::group).toList()) {
            if (name.contains("${") && task.scope().expand(name).text().isEmpty()) {
                throw new Mistake(name + " is empty, so " + attribute
                        + " would name the files of another folder. Give it a value, or . for that very folder.");
            }
        }
    }
}
