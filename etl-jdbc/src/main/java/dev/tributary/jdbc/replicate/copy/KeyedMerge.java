package dev.tributary.jdbc.replicate.copy;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.Catalogue.ForeignKey;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Pair;
import dev.tributary.jdbc.replicate.plan.Side;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that bring staged rows into a table by key. In them, t is that table and s a staging table. */
final class KeyedMerge {
    /** A type that says by itself which texts are equal. */
    private static final Pattern COLLATED = Pattern.compile("(?i)collate|citext|ignorecase");

    private final Side target;
    private final TableRules rules;
    private final String table;
    private final List<Pair> columns;
    private final List<Pair> key;
    private final String match;

    /** {@code isSameKind} if the source's types can be told from the target's by their names. */
    KeyedMerge(Side target, Table table, List<Pair> columns, List<Pair> key, boolean isSameKind) {
        this.target = target;
        this.table = table.sql();
        this.columns = columns;
        this.key = key;
        rules = target.dialect().rulesOf(table, target.connection());
        StringJoiner all = new StringJoiner(" AND ");
        for (Pair part : key) {
            all.add(of("t", part) + " = " + of("s", part));
            // The target may take two keys for one that the source tells apart. Its own key then refuses the second.
            boolean comparesAlike = isSameKind
                    && part.declared().type().equals(part.plan().declared().type())
                    && COLLATED.matcher(part.declared().type()).find();
            if (isText(part) && !comparesAlike) {
                Stream.ofNullable(identical(part)).forEach(all::add);
            }
        }
        match = all.toString();
    }

    private String name(Pair column) {
        return target.dialect().quote(column.column().name());
    }

    private String of(String alias, Pair column) {
        return alias + "." + name(column);
    }

    private boolean isText(Pair column) {
        return target.dialect().typeOf(column.column()).isText();
    }

    private @Nullable String identical(Pair column) {
        return target.rules().identical(column.column(), of("t", column), of("s", column));
    }

    /** A condition on t: that a staging table has its key. */
    String isIn(Table stage) {
        return "EXISTS (SELECT 1 FROM " + stage.sql() + " AS s WHERE " + match + ")";
    }

    /** A condition on s: that a table does not have its key. */
    private String isNotIn(String other) {
        return "NOT EXISTS (SELECT 1 FROM " + other + " AS t WHERE " + match + ")";
    }

    /** Whether some of the keys are neither in the table nor among the staged rows. */
    boolean lacksAny(Table keys, Table rows) throws SQLException {
        return Sql.hasRows(
                target.connection(),
                "SELECT 1 FROM " + keys.sql() + " AS s WHERE " + isNotIn(table) + " AND " + isNotIn(rows.sql()));
    }

    /** Changes only the rows that differ, where the database can tell. A key's text may differ in its letter case. */
    long update(Table stage) throws SQLException {
        List<Pair> changing = columns.stream()
                .filter(column ->
                        key.contains(column) ? isText(column) : !column.column().identity())
                .toList();
        if (changing.isEmpty()) {
            return 0;
        }
        List<String> assignments = changing.stream()
                .map(column -> name(column) + " = " + of("s", column))
                .toList();
        String changed = changing.stream().anyMatch(column -> identical(column) == null)
                ? null
                : anyOf(changing.stream().map(this::differs).toList());
        return target.change(target.rules().update(table, stage.sql(), match, changed, assignments));
    }

    private String differs(Pair column) {
        return "CASE WHEN " + of("t", column) + " IS NULL AND " + of("s", column) + " IS NULL OR " + of("t", column)
                + " IS NOT NULL AND " + identical(column) + " THEN 0 ELSE 1 END = 1";
    }

    /** As a balanced tree, since SQLite limits the depth of an expression. */
    private static String anyOf(List<String> conditions) {
        int half = conditions.size() / 2;
        return half == 0
                ? conditions.get(0)
                : "(" + anyOf(conditions.subList(0, half)) + " OR " + anyOf(conditions.subList(half, conditions.size()))
                        + ")";
    }

    /** Inserts the rows whose key is new. {@code standIns} gives what some columns take in place of their values. */
    long insert(Table stage, Map<String, String> standIns) throws SQLException {
        List<DbColumn> written = columns.stream().map(Pair::column).toList();
        String values = columns.stream()
                .map(column -> standIns.getOrDefault(column.column().name(), of("s", column)))
                .collect(joining(", "));
        boolean overrides = target.rules().overridesIdentity(rules, written);
        if (overrides) {
            rules.overrideIdentity(true);
        }
        long inserted = target.change(target.rules().insertInto(rules, written) + " SELECT " + values + " FROM "
                + stage.sql() + " AS s WHERE " + isNotIn(table));
        if (overrides) {
            rules.overrideIdentity(false);
        }
        return inserted;
    }

    /** Gives the rows that are to be deleted those stand-ins, so that they hold on to no other row. */
    void detach(String gone, Map<String, String> standIns) throws SQLException {
        String rows = columns.stream()
                .filter(column -> key.contains(column) || standIns.containsValue(of("s", column)))
                .map(column -> of("t", column))
                .collect(joining(", ", "(SELECT ", " FROM " + table + " AS t WHERE " + gone + ")"));
        List<String> assignments = standIns.entrySet().stream()
                .map(one -> target.dialect().quote(one.getKey()) + " = " + one.getValue())
                .toList();
        target.change(target.rules().update(table, rows, match, null, assignments));
    }

    /** Deletes the rows that meet a condition on t, but not those that one of the foreign keys still refers to. */
    long delete(String gone, List<ForeignKey> unlessHeldBy) throws SQLException {
        JdbcDialect dialect = target.dialect();
        StringBuilder condition = new StringBuilder(gone);
        for (ForeignKey child : unlessHeldBy) {
            condition.append(IntStream.range(0, child.columns().size())
                    .mapToObj(at -> "c." + dialect.quote(child.columns().get(at)) + " = t."
                            + dialect.quote(child.parentColumns().get(at)))
                    .collect(joining(
                            " AND ",
                            " AND NOT EXISTS (SELECT 1 FROM " + child.home().qualify(child.table(), dialect)
                                    + " AS c WHERE ",
                            ")")));
        }
        return target.change(target.rules().delete(table, condition.toString()));
    }
}
