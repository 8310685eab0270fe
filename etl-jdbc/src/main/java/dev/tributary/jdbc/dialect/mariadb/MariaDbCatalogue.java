package dev.tributary.jdbc.dialect.mariadb;

import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables of MariaDB and MySQL, whose databases stand for schemas. */
final class MariaDbCatalogue extends Catalogue {
    private static final int MOST_DIGITS = 65;
    private static final int MOST_PLACES = 30;

    private static final String TABLES = """
            SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE <> 'VIEW' FROM information_schema.TABLES
            WHERE TABLE_SCHEMA NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
            AND TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW') ORDER BY 1, 2""";

    private static final String COLUMNS = """
            SELECT COLUMN_NAME, COLUMN_TYPE, COLLATION_NAME, IS_NULLABLE = 'YES', EXTRA REGEXP '(VIRTUAL|STORED) GENERATED', CHARACTER_SET_NAME
            FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION""";

    /** What follows a column's name in SHOW CREATE TABLE, up to its default. */
    private static final Pattern TYPE = Pattern.compile(
            "\\w+(\\((?:'[^']*'|[^')])*+\\))?( unsigned)?( zerofill)?( CHARACTER SET \\w+)?( COLLATE \\w+)?( NOT NULL| NULL)?( DEFAULT NULL)?");

    MariaDbCatalogue(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public List<Listed> tables() throws SQLException {
        return Sql.list(
                connection,
                TABLES,
                row -> new Listed(homeCalled(row.getString(1)), row.getString(2), row.getBoolean(3)));
    }

    @Override
    public List<String> schemas() throws SQLException {
        return Sql.list(connection.getMetaData().getCatalogs(), row -> row.getString(1));
    }

    @Override
    public Table.Home homeCalled(String schema) {
        return new Table.Home(schema, null);
    }

    @Override
    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        return Sql.list(connection, COLUMNS, MariaDbCatalogue::declared, home.catalog(), name);
    }

    private static Declared declared(ResultSet row) throws SQLException {
        String collation =
                row.getString(3) == null ? "" : " CHARACTER SET " + row.getString(6) + " COLLATE " + row.getString(3);
        return new Declared(row.getString(1), row.getString(2) + collation, row.getBoolean(4), row.getBoolean(5), null);
    }

    @Override
    public List<String> stampedColumns(Table.Home home, String name) throws SQLException {
        return Sql.texts(connection, """
                SELECT COLUMN_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?
                AND EXTRA LIKE '%on update current_timestamp%' AND COLUMN_DEFAULT LIKE 'current_timestamp%'""", home.catalog(), name);
    }

    @Override
    public boolean spellsTypesExactly() {
        return true;
    }

    @Override
    public @Nullable String wideDecimal(int digits, int places) {
        if (digits == 0) {
            return wideDecimal(MOST_DIGITS, MOST_PLACES);
        }
        return digits <= MOST_DIGITS && places <= MOST_PLACES ? "DECIMAL(" + digits + "," + places + ")" : null;
    }

    @Override
    public String inStandardWords(String type) {
        return switch (type.split(" ", 2)[0]) {
            case "float" -> "real";
            case "boolean" -> "tinyint";
            case "text" -> "varchar(65535)";
            case "blob" -> "varbinary(65535)";
            case "time", "datetime", "timestamp" -> type + "(0)";
            default -> type;
        };
    }

    /** MODIFY drops whatever it is not told again, such as a default or AUTO_INCREMENT. */
    @Override
    public List<String> redefine(Table table, Declared column, String type, boolean nullable) throws SQLException {
        String name = dialect.quote(column.name());
        String definition;
        try (Statement statement = connection.createStatement()) {
            definition = Sql.list(statement.executeQuery("SHOW CREATE TABLE " + table.sql()), row -> row.getString(2))
                    .get(0);
        }
        String start = "  " + name + " ";
        String rest = definition
                .lines()
                .filter(line -> line.startsWith(start))
                .map(line -> TYPE.matcher(line.substring(start.length()))
                        .replaceFirst("")
                        .replaceFirst(",$", ""))
                .findFirst()
                .orElse("");
        return List.of(alter(table) + "MODIFY " + name + " " + type + (nullable ? " NULL" : " NOT NULL") + rest);
    }
}
