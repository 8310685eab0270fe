package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tributary.data.Batch;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Tries a batch against a table's types and constraints with one query. It has the rows as the table would hold them,
 * as {@code "#new"}, and a branch for each rule that selects those which break it.
 */
final class DuckDbScreen implements Screen {
    private final DuckDbLoading loading;
    private final DuckDbRows sent;
    private final Columns columns;
    private final Table table;
    private final Map<String, List<String>> defaults;
    private final List<Rule> rules = new ArrayList<>();
    private final String sql;

    /** {@code breakers} is what follows {@code FROM "#new" s}. */
    private record Rule(String breakers, SQLException reason, boolean certain) {}

    private record Constraint(
            String kind, String text, List<String> columns, String owner, String parent, List<String> referenced) {}

    DuckDbScreen(DuckDbLoading loading, DuckDbRows sent, Columns columns) throws SQLException {
        this.loading = loading;
        this.sent = sent;
        this.columns = columns;
        table = loading.table;
        defaults = loading.grouped(
                "SELECT column_name, column_default" + DuckDbLoading.about("duckdb_columns")
                        + " AND column_default IS NOT NULL",
                loading.place());
        columns.all().forEach(this::requireCast);
        boolean deletes = columns.inserted().isEmpty() && columns.updated().isEmpty();
        for (Constraint constraint : constraints()) {
            if (deletes && table.name().equalsIgnoreCase(constraint.parent)) {
                requireNoChildren(constraint);
            } else if (!deletes && table.name().equals(constraint.owner)) {
                require(constraint);
            }
        }
        rules.sort((one, other) -> Boolean.compare(other.certain, one.certain));
        sql = IntStream.range(0, rules.size())
                .mapToObj(at -> "SELECT " + DuckDbRows.PLACE + ", " + at + " FROM \"#new\" s " + rules.get(at).breakers)
                .collect(joining(
                        " UNION ALL ",
                        "WITH \"#new\" AS MATERIALIZED (" + newRows() + ") SELECT place, min(rule) FROM (",
                        ") broken(place, rule) GROUP BY 1 ORDER BY 1"));
    }

    @Override
    public List<Suspect> suspects(Batch rows) throws SQLException {
        return sent.run(
                sql,
                rows,
                query -> Sql.list(query.executeQuery(), found -> {
                    Rule rule = rules.get(found.getInt(2));
                    return new Suspect(found.getInt(1), rule.reason, rule.certain);
                }));
    }

    /** Those of the table and of the others in its schema, beyond which no foreign key reaches. */
    private List<Constraint> constraints() throws SQLException {
        String query = """
                SELECT constraint_type, constraint_text, constraint_column_names, table_name, coalesce(referenced_table, ''), referenced_column_names
                FROM duckdb_constraints() WHERE database_name ILIKE $1 AND schema_name = $2 AND (table_name = $3 OR referenced_table IS NOT NULL)
                UNION ALL SELECT 'INDEX', 'UNIQUE INDEX ' || index_name || ' ON ' || expressions, expressions::VARCHAR[], table_name, '', []
                FROM duckdb_indexes() WHERE database_name ILIKE $1 AND schema_name = $2 AND table_name = $3 AND is_unique""";
        return Sql.list(
                loading.connection,
                query,
                row -> new Constraint(
                        row.getString(1),
                        row.getString(2),
                        listAt(row, 3),
                        row.getString(4),
                        row.getString(5),
                        listAt(row, 6)),
                loading.place());
    }

    private static List<String> listAt(ResultSet row, int index) throws SQLException {
        return Arrays.stream((Object[]) row.getArray(index).getArray())
                .map(String::valueOf)
                .toList();
    }

    /** {@code "#old"} is the rowid of the row that is changed, and NULL for one that is inserted. */
    private String newRows() {
        List<String> values = new ArrayList<>(List.of("s.*", "t.rowid AS \"#old\""));
        List<String> filled = new ArrayList<>();
        for (DbColumn column : table.columns()) {
            String name = loading.dialect.quote(column.name());
            values.add("CASE WHEN t.rowid IS NULL THEN " + valueAmong(columns.inserted(), column, "NULL") + " ELSE "
                    + valueAmong(columns.updated(), column, "t." + name) + " END AS " + name);
            if (isLeftOut(column) && !column.identity() && defaults.containsKey(column.name())) {
                filled.add("CASE WHEN \"#old\" IS NULL THEN CAST("
                        + defaults.get(column.name()).get(0) + " AS " + loading.typeOf(column) + ") ELSE " + name
                        + " END AS " + name);
            }
        }
        String join = (columns.inserted().isEmpty() ? " JOIN " : " LEFT JOIN ") + table.sql() + " t ON "
                + (columns.key().isEmpty() ? "false" : sent.matching(columns.key(), "TRY_CAST"));
        return "SELECT *" + (filled.isEmpty() ? "" : " REPLACE (" + String.join(", ", filled) + ")") + " FROM (SELECT "
                + String.join(", ", values) + " FROM " + sent.relation() + join + ")";
    }

    private String valueAmong(List<Target> written, DbColumn column, String otherwise) {
        return written.stream()
                .filter(target -> target.column().equals(column))
                .map(target -> sent.valueOf(target, "TRY_CAST"))
                .findFirst()
                .orElse(otherwise);
    }

    private boolean isLeftOut(DbColumn column) {
        return columns.inserted().stream().noneMatch(target -> target.column().equals(column));
    }

    private void requireCast(Target target) {
        add(
                "WHERE " + sent.textOf(target) + " IS NOT NULL AND " + sent.valueOf(target, "TRY_CAST") + " IS NULL",
                "\"" + target.column().name() + "\" takes only values of " + loading.typeOf(target.column()),
                true);
    }

    private void require(Constraint constraint) {
        String reason = constraint.text + " does not allow it";
        List<String> names = quoted(constraint.columns);
        switch (constraint.kind) {
            case "NOT NULL" -> {
                DbColumn column = table.column(constraint.columns.get(0));
                if (!column.identity() || !isLeftOut(column)) {
                    add("WHERE " + names.get(0) + " IS NULL", "\"" + column.name() + "\" is NOT NULL", true);
                }
            }
            case "CHECK" -> add("WHERE NOT " + constraint.text.substring("CHECK".length()) + "::BOOLEAN", reason, true);
            case "PRIMARY KEY", "UNIQUE" -> {
                // The key finds the row that has its value.
                if (!Set.copyOf(constraint.columns)
                        .equals(columns.key().stream()
                                .map(part -> part.column().name())
                                .collect(toSet()))) {
                    requireUnique(constraint.columns.stream().map(this::indexed).toList(), constraint.text);
                }
            }
            case "INDEX" -> requireUnique(constraint.columns, constraint.text);
            case "FOREIGN KEY" ->
                add(
                        "ANTI " + joined(names, constraint.parent, quoted(constraint.referenced)) + " WHERE "
                                + noneNull(names),
                        constraint.text + " finds no such row",
                        !constraint.parent.equalsIgnoreCase(table.name()));
            default -> {}
        }
    }

    /** An index takes no notice of a collation. */
    private String indexed(String column) {
        return loading.dialect.quote(column) + (table.column(column).isOfType("varchar") ? " COLLATE \"C\"" : "");
    }

    /** An earlier row may be refused itself, or change the one that has the value. */
    private void requireUnique(List<String> values, String constraint) {
        String reason = constraint + " has that value already";
        add(
                "SEMI " + joined(values, table.name(), values) + " AND \"#other\" IS DISTINCT FROM \"#old\"",
                reason,
                columns.key().isEmpty());
        add(
                "WHERE " + noneNull(values) + " QUALIFY row_number() OVER (PARTITION BY " + String.join(", ", values)
                        + " ORDER BY " + DuckDbRows.PLACE + ") > 1",
                reason,
                false);
    }

    private void requireNoChildren(Constraint key) {
        add(
                "SEMI " + joined(quoted(key.referenced), key.owner, quoted(key.columns)),
                "table " + key.owner + " still has rows with " + key.text,
                !key.owner.equals(table.name()));
    }

    /** Joins the rows of a table that have these values. Their own columns are hidden, so no name is ambiguous. */
    private String joined(List<String> values, String other, List<String> theirs) {
        StringJoiner selected = new StringJoiner(", ").add("rowid AS \"#other\"");
        StringJoiner equal = new StringJoiner(" AND ");
        for (int at = 0; at < values.size(); at++) {
            selected.add(theirs.get(at) + " AS \"#key" + at + "\"");
            equal.add(values.get(at) + " = \"#key" + at + "\"");
        }
        return "JOIN (SELECT " + selected + " FROM " + table.home().qualify(other, loading.dialect) + ") ON " + equal;
    }

    private List<String> quoted(List<String> names) {
        return names.stream().map(loading.dialect::quote).toList();
    }

    private static String noneNull(List<String> values) {
        return values.stream().map(value -> value + " IS NOT NULL").collect(joining(" AND "));
    }

    private void add(String breakers, String reason, boolean certain) {
        rules.add(new Rule(breakers, new SQLException(reason), certain));
    }
}
