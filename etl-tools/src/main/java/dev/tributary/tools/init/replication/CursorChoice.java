package dev.tributary.tools.init.replication;

import dev.tributary.database.TableDirectory.Entry;
import dev.tributary.database.TableDirectory.Field;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The cursor for some tables, if one is safe, and why. A change that does not raise a cursor is never copied, so a
 * column's name is not enough: the database must be the one that sets it.
 */
record CursorChoice(@Nullable String cursor, String reason) {
    private static final Pattern TELLS_OF_CHANGE = Pattern.compile("(?i)updat|modif|chang|edit");
    static final String REPLACES = "There is no cursor, so each run replaces all rows.";

    private record Use(Entry table, Field column) {}

    static CursorChoice of(List<Entry> tables) {
        Map<String, List<Use>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // A table without a key is replaced whatever its columns are.
        tables.stream()
                .filter(Entry::hasKey)
                .forEach(table -> table.columns()
                        .forEach(column -> byName.computeIfAbsent(column.name(), first -> new ArrayList<>())
                                .add(new Use(table, column))));
        List<List<Use>> candidates = byName.values().stream()
                .filter(uses -> uses.stream().map(Use::column).anyMatch(CursorChoice::isCandidate))
                .sorted(Comparator.comparingInt(uses -> -uses.size()))
                .toList();
        for (List<Use> uses : candidates) {
            if (uses.stream().map(Use::column).allMatch(column -> column.isStamped() && !column.nullable())) {
                return safe(uses, tables.size());
            }
        }
        return new CursorChoice(
                null,
                REPLACES + " "
                        + (candidates.isEmpty()
                                ? "No table with a primary key has a timestamp that tells when a row was changed."
                                : doubtAbout(candidates.get(0))));
    }

    private static boolean isCandidate(Field column) {
        return column.isStamped()
                || (column.isTimestamp()
                        && TELLS_OF_CHANGE.matcher(column.name()).find());
    }

    private static CursorChoice safe(List<Use> uses, int tables) {
        String name = uses.get(0).column.name();
        return new CursorChoice(
                name,
                "It has a cursor, since the database sets column " + Wording.quoted(name)
                        + " at each insert and update of "
                        + where(uses, any -> true)
                        + (uses.size() < tables ? "; each run replaces the other tables" : "")
                        + ". Remove cursor and deletes if a statement may set it to an earlier time, or a foreign key"
                        + " changes rows by cascade.");
    }

    private static String doubtAbout(List<Use> uses) {
        String name = uses.get(0).column.name();
        String others = where(uses, column -> !column.isTimestamp());
        String nullable = where(uses, Field::nullable);
        if (!others.isEmpty()) {
            return name + " is not a timestamp in " + others + ".";
        }
        return (nullable.isEmpty() ? "" : name + " may be NULL in " + nullable + ". ")
                + "If every insert and update of "
                + where(uses, column -> !column.isStamped() || column.nullable()) + " sets " + name
                + " to the time, which the database does not promise, add cursor=\"" + name + "\" deletes=\"true\".";
    }

    private static String where(List<Use> uses, Predicate<Field> such) {
        List<String> names = uses.stream()
                .filter(use -> such.test(use.column))
                .map(use -> use.table.name())
                .toList();
        return names.isEmpty() ? "" : Wording.list(names);
    }
}
