package dev.tributary.jdbc.state;

import static java.util.stream.Collectors.toSet;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.state.StateStore;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The shape of {@code tributary_state}, which every later version must be able to use. Its columns' names are reserved by no
 * database, and so are never quoted.
 *
 * @param homes where it is looked for, in order; a new one goes in the first
 */
public record StateTable(List<Table.Home> homes, JdbcDialect dialect) {
    public static final String NAME = "tributary_state";

    static final String KEY = "environment, package_name, entry_name, part_number";
    static final String COLUMNS = KEY + ", revision, content";

    public Optional<StateRows> find(Connection connection) throws SQLException {
        String pattern = dialect.asIfUnquoted(NAME, connection);
        for (Table.Home home : homes) {
            try (ResultSet tables =
                    connection.getMetaData().getTables(home.catalogOn(connection), home.schema(), pattern, null)) {
                while (tables.next()) {
                    // In a pattern, _ matches anything.
                    boolean atHome = home.schema() == null || home.schema().equals(tables.getString("TABLE_SCHEM"));
                    String name = tables.getString("TABLE_NAME");
                    if (atHome && name.equalsIgnoreCase(NAME)) {
                        return Optional.of(open(home, name, connection));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private StateRows open(Table.Home home, String name, Connection connection) throws SQLException {
        Table table = Table.read(home, name, connection, dialect);
        require(table, "columns", table.columns().stream().map(DbColumn::name).toList(), COLUMNS);
        return new StateRows(table, connection, dialect);
    }

    /** Only the primary key keeps two first runs from both storing an entry. */
    static void requireKey(Table table, Connection connection) throws SQLException {
        Table.Home home = table.home();
        ResultSet key =
                connection.getMetaData().getPrimaryKeys(home.catalogOn(connection), home.schema(), table.name());
        require(table, "primary key", Sql.list(key, column -> column.getString("COLUMN_NAME")), KEY);
    }

    private static void require(Table table, String what, List<String> found, String wanted) {
        Set<String> folded =
                found.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet());
        if (!folded.equals(Set.of(wanted.split(", ")))) {
            throw new Mistake("table " + table.sql() + " cannot hold state, and is left as it is: it has the " + what
                    + " (" + String.join(", ", found) + "), and not (" + wanted
                    + "). If a later version made it, run that one; otherwise rename the table.");
        }
    }

    /** As for a destination's key, the names compare with their letter case. */
    public String ddl(Connection connection) throws SQLException {
        Table.Home home = homes.stream()
                .filter(place -> place.schema() == null || !place.schema().startsWith("pg_"))
                .findFirst()
                .orElseThrow(() -> new Mistake("there is no database or schema to hold table " + NAME
                        + ". Name one that exists in the connection's url."));
        String name = dialect.ddlOf(Type.string(StateStore.LONGEST_NAME), true);
        String number = dialect.ddlOf(Type.INT32, true);
        String line = dialect.ddlOf(Type.string(StateStore.LONGEST_LINE), false);
        String table = home.qualify(dialect.asIfUnquoted(NAME, connection), dialect);
        return """
                CREATE TABLE %1$s (environment %2$s NOT NULL, package_name %2$s NOT NULL, entry_name %2$s NOT NULL, \
                part_number %3$s NOT NULL, revision %3$s NOT NULL, content %4$s, PRIMARY KEY (%5$s))\
                """.formatted(table, name, number, line, KEY);
    }
}
