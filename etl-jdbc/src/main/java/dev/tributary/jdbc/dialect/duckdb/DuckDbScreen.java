package dev.tributary.jdbc.dialect.duckdb;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tributary.data.Batch;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Screen;
import dev.tributary.jdbc.dialect.TableRules.Suspect;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.WrittenColumns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tries a batch against a table's types and constraints with one query. It has the rows as the table would hold them,
 * as {@code "#new"}, and a branch for each rule that selects those which break it.
 */
final class DuckDbScreen implements Screen {
    /** Those of the table and of the others in its schema, beyond which no foreign key reaches. */
    private static final String CONSTRAINTS = """
            SELECT constraint_type, constraint_text, constraint_column_names, table_name, coalesce(referenced_table, ''), referenced_column_names
            FROM duckdb_constraints() WHERE database_name ILIKE :catalog AND schema_name = :schema
            AND (table_name = :table OR referenced_table IS NOT NULL)
            UNION ALL SELECT 'INDEX', 'UNIQUE INDEX ' || index_name || ' ON ' || expressions, expressions::VARCHAR[], table_name, '', []
            FROM duckdb_indexes()""" + DuckDbTable.OF_TABLE + " AND is_unique";

    private final JdbcDialect dialect;
    private final Table table;
    private final WrittenColumns columns;
    private final DuckDbRows sent;
    private final List<Rule> rules = new ArrayList<>();
    private final String sql;

    /** {@code breakers} is what follows {@code FROM "#new" s}. */
    private record Rule(String breakers, SQLException reason, boolean certain) {}

    private record Constraint(
            String kind, String text, List<String> columns, String owner, String parent, List<String> referenced) {}

    DuckDbScreen(TableRules written, WrittenColumns columns) throws SQLException {
        this.columns = columns;
        dialect = written.dialect;
        table = written.table;
        sent = new DuckDbRows(written, columns.all());
        columns.all().forEach(this::requireCast);
        boolean deletes = columns.inserted().isEmpty() && columns.updated().isEmpty();
        for (Constraint constraint : written.ask(CONSTRAINTS, null, DuckDbScreen::constraintOf)) {
            if (deletes && table.name().equalsIgnoreCase(constraint.parent)) {
                requireNoChildren(constraint);
            } else if (!deletes && table.name().equals(constraint.owner)) {
                require(constraint);
            }
        }
        rules.sort((one, other) -> Boolean.compare(other.certain, one.certain));
        String newRows = newRows(written.grouped("SELECT column_name, column_default FROM duckdb_columns()"
                + DuckDbTable.OF_TABLE + " AND column_default IS NOT NULL"));
        String broken = IntStream.range(0, rules.size())
                .mapToObj(at -> "SELECT " + DuckDbRows.PLACE + ", " + at + " FROM \"#new\" s " + rules.get(at).breakers)
                .collect(joining(" UNION ALL "));
        sql = "WITH \"#new\" AS MATERIALIZED (" + newRows + ") SELECT place, min(rule) FROM (" + broken
                + ") broken(place, rule) GROUP BY 1 ORDER BY 1";
    }

    @Override
    public List<Suspect> suspects(Batch rows) throws SQLException {
        return sent.run(sql, rows, query -> Sql.list(query.executeQuery(), this::suspectOf));
    }

    private Suspect suspectOf(ResultSet found) throws SQLException {
        Rule rule = rules.get(found.getInt(2));
        return new Suspect(found.getInt(1), rule.reason, rule.certain);
    }

    private static Constraint constraintOf(ResultSet row) throws SQLException {
        return new Constraint(
                row.getString(1), row.getString(2), listAt(row, 3), row.getString(4), row.getString(5), listAt(row, 6));
    }

    private static List<String> listAt(ResultSet row, int index) throws SQLException {
        Object[] items = (Object[]) row.getArray(index).getArray();
        return Stream.of(items).map(String::valueOf).toList();
    }

    /** {@code "#old"} is the rowid of the row that is changed, and NULL for one that is inserted. */
    private String newRows(Map<String, List<String>> defaults) {
        StringJoiner values = new StringJoiner(", ").add("s.*, t.rowid AS \"#old\"");
        StringJoiner filled = new StringJoiner(", ", " REPLACE (", ")").setEmptyValue("");
        for (DbColumn column : table.columns()) {
            String name = dialect.quote(column.name());
            values.add("CASE WHEN t.rowid IS NULL THEN "
                    + valueAmong(columns.inserted(), column).orElse("NULL") + " ELSE "
                    + valueAmong(columns.updated(), column).orElse("t." + name) + " END AS " + name);
            if (isLeftOut(column) && !column.identity() && defaults.containsKey(column.name())) {
                String preset = "CAST(" + defaults.get(column.name()).get(0) + " AS " + sent.typeOf(column) + ")";
                filled.add("CASE WHEN \"#old\" IS NULL THEN " + preset + " ELSE " + name + " END AS " + name);
            }
        }
        String join = (columns.inserted().isEmpty() ? " JOIN " : " LEFT JOIN ") + table.sql() + " t ON "
                + (columns.key().isEmpty() ? "false" : sent.matching(columns.key(), "TRY_CAST"));
        return "SELECT *" + filled + " FROM (SELECT " + values + " FROM " + sent.relation() + join + ")";
    }

    private Optional<String> valueAmong(List<Target> written, DbColumn column) {
        return written.stream()
                .filter(target -> target.column().equals(column))
                .map(target -> sent.valueOf(target, "TRY_CAST"))
                .findFirst();
    }

    private boolean isLeftOut(DbColumn column) {
        return valueAmong(columns.inserted(), column).isEmpty();
    }

    private void requireCast(Target target) {
        String where =
                "WHERE " + sent.textOf(target) + " IS NOT NULL AND " + sent.valueOf(target, "TRY_CAST") + " IS NULL";
        add(where, "\"" + target.column().name() + "\" takes only values of " + sent.typeOf(target.column()), true);
    }

    private void require(Constraint constraint) {
        List<String> names = quoted(constraint.columns);
        String text = constraint.text;
        switch (constraint.kind) {
            case "NOT NULL" -> {
                DbColumn column = table.column(constraint.columns.get(0));
                if (!column.identity() || !isLeftOut(column)) {
                    add("WHERE " + names.get(0) + " IS NULL", "\"" + column.name() + "\" is NOT NULL", true);
                }
            }
            case "CHECK" ->
                add("WHERE NOT " + text.substring("CHECK".length()) + "::BOOLEAN", text + " does not allow it", true);
            case "PRIMARY KEY", "UNIQUE" -> {
                // The key finds the row that has its value.
                Set<String> key =
                        columns.key().stream().map(part -> part.column().name()).collect(toSet());
                if (!Set.copyOf(constraint.columns).equals(key)) {
                    requireUnique(constraint.columns.stream().map(this::indexed).toList(), text);
                }
            }
            case "INDEX" -> requireUnique(constraint.columns, text);
            case "FOREIGN KEY" -> {
                String orphans = "ANTI " + joined(names, constraint.parent, quoted(constraint.referenced));
                boolean certain = !constraint.parent.equalsIgnoreCase(table.name());
                add(orphans + " WHERE " + noneNull(names), text + " finds no such row", certain);
            }
            default -> {}
        }
    }

    /** An index takes no notice of a collation. */
    private String indexed(String column) {
        return dialect.quote(column) + (table.column(column).isOfType("varchar") ? " COLLATE \"C\"" : "");
    }

    /** An earlier row may be refused itself, or change the one that has the value. */
    private void requireUnique(List<String> values, String constraint) {
        String reason = constraint + " has that value already";
        String inTable = "SEMI " + joined(values, table.name(), values) + " AND \"#other\" IS DISTINCT FROM \"#old\"";
        add(inTable, reason, columns.key().isEmpty());
        String alike = "PARTITION BY " + String.join(", ", values) + " ORDER BY " + DuckDbRows.PLACE;
        add("WHERE " + noneNull(values) + " QUALIFY row_number() OVER (" + alike + ") > 1", reason, false);
    }

    private void requireNoChildren(Constraint key) {
        String parents = "SEMI " + joined(quoted(key.referenced), key.owner, quoted(key.columns));
        add(parents, "table " + key.owner + " still has rows with " + key.text, !key.owner.equals(table.name()));
    }

    /** Joins the rows of a table that have these values. Their own columns are hidden, so no name is ambiguous. */
    private String joined(List<String> values, String other, List<String> theirs) {
        StringJoiner selected = new StringJoiner(", ").add("rowid AS \"#other\"");
        StringJoiner equal = new StringJoiner(" AND ");
        for (int at = 0; at < values.size(); at++) {
            selected.add(theirs.get(at) + " AS \"#key" + at + "\"");
            equal.add(values.get(at) + " = \"#key" + at + "\"");
        }
        return "JOIN (SELECT " + selected + " FROM " + table.home().qualify(other, dialect) + ") ON " + equal;
    }

    private List<String> quoted(List<String> names) {
        return names.stream().map(dialect::quote).toList();
    }

    private static String noneNull(List<String> values) {
        return values.stream().map(value -> value + " IS NOT NULL").collect(joining(" AND "));
    }

    private void add(String breakers, String reason, boolean certain) {
        rules.add(new Rule(breakers, new SQLException(reason), certain));
    }
}
