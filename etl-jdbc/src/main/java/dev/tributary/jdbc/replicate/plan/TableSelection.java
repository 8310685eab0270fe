package dev.tributary.jdbc.replicate.plan;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Catalogue.Listed;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.jdbc.state.StateTable;
import dev.tributary.jdbc.transactions.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a task asks for, before the source has been looked at.
 *
 * @param filters the SQL of each choice that has a {@code where}
 */
public record TableSelection(
        @Nullable TablePatterns tables,
        @Nullable TablePatterns exclude,
        @Nullable String schema,
        @Nullable String cursor,
        @Nullable String lag,
        @Nullable Boolean deletes,
        List<TableChoice> choices,
        Map<TableChoice, String> filters) {

    static final String LOG = "log";

    /** A new table has a name that begins so until its run commits. */
    public static final String UNFINISHED = "tributary_new_";

    /**
     * A table of the source, and the name of its copy.
     *
     * @param folds whether that name is to take the letter case that the target gives to unquoted names
     * @param hasTwin whether the source has another whose name differs only in letter case
     */
    public record Chosen(
            Listed source,
            @Nullable TableChoice choice,
            @Nullable String schema,
            String name,
            boolean folds,
            boolean hasTwin) {
        /** What its state and the log call it. */
        public String label() {
            return schema == null ? name : schema + "." + name;
        }
    }

    public boolean mayFollowLog() {
        return mayFollowLog(cursor, choices);
    }

    public static boolean mayFollowLog(@Nullable String cursor, List<TableChoice> choices) {
        return LOG.equals(cursor) || choices.stream().anyMatch(choice -> LOG.equals(choice.cursor()));
    }

    /** Finds the tables in the source. */
    public List<Chosen> resolve(Side source, Database target, Log log) throws SQLException {
        List<Listed> all = source.catalogue().tables().stream()
                .filter(table -> !isOurs(table))
                .toList();
        List<Table.Home> path = source.dialect().searchPath(source.connection());
        Set<Listed> matched = new LinkedHashSet<>();
        Mistake.mapAll(tables == null ? List.<TableName>of() : tables.items(), pattern -> find(pattern, all, path))
                .forEach(matched::addAll);
        Mistake.mapAll(
                        exclude == null ? List.<TableName>of() : exclude.items(),
                        pattern -> excludedBy(pattern, all, log))
                .forEach(excluded -> excluded.forEach(matched::remove));
        List<Listed> named =
                Mistake.mapAll(choices, choice -> find(choice.name(), all, path).get(0));
        named.forEach(matched::remove);

        PortableNames spelling =
                new PortableNames(source.connection(), source.dialect(), source.isOfOneKindWith(target));
        List<Chosen> chosen = new ArrayList<>();
        for (Listed table : matched) {
            chosen.add(choose(table, null, all, spelling));
        }
        for (int at = 0; at < choices.size(); at++) {
            chosen.add(choose(named.get(at), choices.get(at), all, spelling));
        }
        if (chosen.isEmpty()) {
            throw new Mistake("exclude leaves no table to copy. Shorten it, or widen tables.");
        }
        return chosen;
    }

    private static boolean isOurs(Listed table) {
        String name = table.name().toLowerCase(Locale.ROOT);
        return name.equals(StateTable.NAME) || name.startsWith(UNFINISHED);
    }

    private Chosen choose(Listed table, @Nullable TableChoice choice, List<Listed> all, PortableNames spelling)
            throws SQLException {
        if (choice == null || choice.as() == null) {
            boolean hasTwin = all.stream()
                    .anyMatch(other -> other.name().equalsIgnoreCase(table.name())
                            && !other.name().equals(table.name())
                            && other.home().equals(table.home()));
            return new Chosen(
                    table, choice, schema, spelling.portable(table.name()), spelling.folds(table.name()), hasTwin);
        }
        List<TableName.Part> parts = choice.as().parts();
        TableName.Part last = parts.get(parts.size() - 1);
        return new Chosen(
                table, choice, parts.size() > 1 ? parts.get(0).name() : schema, last.name(), !last.quoted(), false);
    }

    /** A wildcard passes over views and partitions. Without one, a name means what it does in the source's SQL. */
    private static List<Listed> find(TableName pattern, List<Listed> all, List<Table.Home> path) {
        boolean isWild = pattern.parts().stream().anyMatch(TablePatterns::hasWildcard);
        List<Listed> found = all.stream()
                .filter(table -> TablePatterns.matches(pattern, table) && (table.isBase() || !isWild))
                .filter(table -> pattern.parts().size() > 1 || path.contains(table.home()))
                .toList();
        if (found.isEmpty()) {
            throw nothingFor(pattern, all, path);
        }
        if (isWild) {
            return found;
        }
        Table.Home home = Collections.min(found, Comparator.comparing(table -> path.indexOf(table.home())))
                .home();
        List<Listed> alike =
                found.stream().filter(table -> table.home().equals(home)).toList();
        List<String> names = alike.stream().map(Listed::name).toList();
        return List.of(alike.get(
                names.indexOf(Table.match(pattern.simpleName(), names, "tables").orElseThrow())));
    }

    private static Mistake nothingFor(TableName pattern, List<Listed> all, List<Table.Home> path) {
        List<String> known = all.stream()
                .map(table -> path.contains(table.home()) ? table.name() : table.owner() + "." + table.name())
                .toList();
        return new Mistake("no table of the source matches \"" + pattern + "\". "
                + (known.isEmpty()
                        ? "It has none, so check the connection's url."
                        : Wording.suggest(pattern.toString(), known)));
    }

    /** Tables such as tmp_* come and go, so only a plain name must be there. */
    private static List<Listed> excludedBy(TableName pattern, List<Listed> all, Log log) {
        List<Listed> found = all.stream()
                .filter(table -> TablePatterns.matches(pattern, table))
                .toList();
        if (found.isEmpty() && !pattern.simpleName().equalsIgnoreCase(StateTable.NAME)) {
            if (pattern.parts().stream().noneMatch(TablePatterns::hasWildcard)) {
                throw nothingFor(pattern, all, List.of());
            }
            log.warning("No table of the source matches exclude=\"" + pattern + "\".");
        }
        return found;
    }
}
