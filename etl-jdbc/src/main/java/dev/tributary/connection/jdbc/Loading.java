package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.value.Ticks;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A database's rules for writing one table. This class is the standard's. */
public class Loading {
    final Table table;
    final Connection connection;
    final Dialect dialect;

    Loading(Table table, Connection connection, Dialect dialect) {
        this.table = table;
        this.connection = connection;
        this.dialect = dialect;
    }

    public final Table table() {
        return table;
    }

    public final Connection connection() {
        return connection;
    }

    public final Dialect dialect() {
        return dialect;
    }

    /** Throws a {@code Mistake} if a rollback would not undo what is written. */
    public void requireTransactions() throws SQLException {}

    /** The type that values of {@code input} are brought to, and checked against. */
    public Type typeToSend(DbColumn column, Type input) {
        Type own = dialect.typeOf(column);
        boolean takesAnyNumber = own.kind() == Kind.DECIMAL && dialect.hasAnyScale(column);
        return takesAnyNumber && input.isNumber() ? input : own;
    }

    public List<ValueLimit> limits(Target target) throws SQLException {
        DbColumn column = target.column();
        return switch (target.type().kind()) {
            case TIME, TIMESTAMP, TIMESTAMPTZ ->
                column.scale() < Ticks.FRACTION_DIGITS
                        ? List.of(ValueLimit.secondPlaces(Math.max(0, column.scale())))
                        : List.of();
            case FLOAT64 -> dialect.isSinglePrecision(column) ? List.of(ValueLimit.singlePrecision()) : List.of();
            case INT32 ->
                column.jdbcType() == Types.SMALLINT && !column.typeName().contains("unsigned")
                        ? List.of(ValueLimit.range(Short.MIN_VALUE, Short.MAX_VALUE))
                        : List.of();
            default -> List.of();
        };
    }

    /** What stands in our own SQL for a value of the column. */
    public String placeholder(Target target) {
        return "?";
    }

    public Setter setter(Target target) {
        return dialect.setter(target.type(), target.column());
    }

    /** A faster way to insert, if there is one that gives INSERT's result for this table. */
    public Optional<RowSink> bulk(List<Target> targets) throws SQLException {
        return Optional.empty();
    }

    /** A faster way to update by key, or to delete if nothing is {@code updated}, if there is one for this table. */
    public Optional<BulkChange> bulkChange(List<Target> updated, List<Target> key) throws SQLException {
        return Optional.empty();
    }

    /** Empty if a refusal can be undone, and so need not be foreseen. */
    public Optional<Screen> screen(Screen.Columns columns) throws SQLException {
        return Optional.empty();
    }

    /** A column of a foreign key whose rows are deleted or changed when those of this table are deleted. */
    public record Follower(Table.Home home, String table, String column) {}

    public List<Follower> followers() throws SQLException {
        Table.Home home = table.home();
        List<Follower> followers = new ArrayList<>();
        try (ResultSet keys =
                connection.getMetaData().getExportedKeys(home.catalogOn(connection), home.schema(), table.name())) {
            while (keys.next()) {
                Follower follower = new Follower(
                        new Table.Home(
                                home.catalog() == null ? null : keys.getString("FKTABLE_CAT"),
                                home.schema() == null ? null : keys.getString("FKTABLE_SCHEM")),
                        keys.getString("FKTABLE_NAME"),
                        keys.getString("FKCOLUMN_NAME"));
                int rule = keys.getInt("DELETE_RULE");
                if (rule != DatabaseMetaData.importedKeyNoAction && rule != DatabaseMetaData.importedKeyRestrict) {
                    followers.add(follower);
                }
            }
        }
        return followers;
    }

    /** Throws a {@code Mistake} if the table has a value of this key column that an equal one of ours would not find. */
    public void requireFindable(Target key) throws SQLException {}

    /** Whether it has a foreign key to another table. */
    public boolean refersTo(Table parent) throws SQLException {
        Table.Home home = table.home();
        return !parent.sql().equals(table.sql())
                && Sql.list(
                                connection
                                        .getMetaData()
                                        .getImportedKeys(home.catalogOn(connection), home.schema(), table.name()),
                                key -> key.getString("PKTABLE_NAME"))
                        .stream()
                        .anyMatch(parent.name()::equalsIgnoreCase);
    }

    /** Refuses a run of INSERTs, given the count of each, if the table dropped a row without a word. */
    public void requireInserted(int[] counts) throws SQLException {}

    /** Whether the column may take texts for equal that differ in more than letter case and the spaces at their end. */
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        return true;
    }

    public void deleteAll() throws SQLException {
        Sql.execute(connection, "DELETE FROM " + table.sql());
    }

    /** Whether a plain INSERT may give this identity column a value. */
    public boolean acceptsValues(DbColumn identity) throws SQLException {
        return true;
    }

    /** Whether there is a way to give a value to an identity column that does not accept one. */
    public boolean canOverrideIdentity() {
        return true;
    }

    /** What stands before VALUES in an INSERT that gives a value to an identity column that does not accept one. */
    public String overridingClause() {
        return "";
    }

    /** Stands round such an INSERT. */
    public void overrideIdentity(boolean on) throws SQLException {}

    /** The SQL that moves an identity past the values that it was given, if the database does not do so itself. */
    public Optional<String> catchUp(DbColumn identity) throws SQLException {
        return Optional.empty();
    }

    /** The columns of each constraint, by the name that the database's messages give it. */
    public Map<String, List<String>> constraints() throws SQLException {
        try {
            return grouped(
                    "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM INFORMATION_SCHEMA.CONSTRAINT_COLUMN_USAGE WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                    Objects.requireNonNullElse(table.home().schema(), ""),
                    table.name());
        } catch (SQLException failure) {
            if (dialect.isFatal(failure)) {
                throw failure;
            }
            // Not every database has the standard's view.
            return Map.of();
        }
    }

    /** Groups the second column of a query by its first. */
    final Map<String, List<String>> grouped(String sql, String... values) throws SQLException {
        return Sql.list(connection, sql, row -> Map.entry(row.getString(1), row.getString(2)), values).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, TreeMap::new, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    final String schema() {
        return requireNonNull(table.home().schema());
    }
}
