package dev.tributary.jdbc.dialect.sqlite;

import dev.tributary.data.Type;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The tables of SQLite. */
final class SqliteCatalogue extends Catalogue {
    private static final Table.Home HOME = new Table.Home(null, null);
    private static final Pattern PLAIN_TYPE = Pattern.compile("[\\w ]*(\\([\\d, +-]+\\))?");

    /** A reference that names no columns is to the primary key. */
    private static final String LINKS = """
            SELECT t.name, k.id, k.`from`, coalesce(k.`to`, (SELECT name FROM pragma_table_info(k.`table`) WHERE pk = k.seq + 1))
            FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table' AND k.`table` = ? COLLATE NOCASE""";

    SqliteCatalogue(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public List<Listed> tables() throws SQLException {
        String sql =
                "SELECT name, type = 'table' FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY 1";
        return Sql.list(connection, sql, row -> new Listed(HOME, row.getString(1), row.getBoolean(2)));
    }

    @Override
    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        return Sql.list(
                connection,
                "SELECT name, type, NOT `notnull`, hidden > 1 FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid",
                row -> new Declared(
                        row.getString(1), asWritten(row.getString(2)), row.getBoolean(3), row.getBoolean(4), null),
                name);
    }

    /** A type is any text. Outside a STRICT table, ANY would turn text into numbers, which no type at all does not. */
    private String asWritten(String type) {
        return type.equalsIgnoreCase("ANY") ? "" : PLAIN_TYPE.matcher(type).matches() ? type : dialect.quote(type);
    }

    @Override
    protected List<String> keyOf(Table.Home home, String name) throws SQLException {
        return Sql.texts(connection, "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", name);
    }

    @Override
    protected List<Link> linksTo(Table parent) throws SQLException {
        return Sql.list(
                connection,
                LINKS,
                row -> new Link(HOME, row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                parent.name());
    }

    @Override
    public boolean spellsTypesExactly() {
        return true;
    }

    /** A key of type INTEGER would take a new number for a NULL. */
    @Override
    public String typeLike(Declared source, boolean becomesKey) {
        return becomesKey && source.type().equalsIgnoreCase("INTEGER") ? "INT" : source.type();
    }

    /** A size would mean nothing here, and could not be changed in a key. */
    @Override
    public String typeFor(Type type, boolean isKey) {
        return super.typeFor(type.isText() ? Type.STRING : type.equals(Type.INT32) ? Type.INT64 : type, isKey);
    }

    @Override
    public String wideDecimal(int digits, int places) {
        return "DECIMAL_TEXT";
    }

    @Override
    public String inStandardWords(String type) {
        return type.contains("int")
                ? "bigint"
                : type.equals("real")
                        ? "double"
                        : type.replace("decimal_text", "decimal").replaceFirst("^(datetime|timestamp|time)$", "$1(9)");
    }

    /** A column's type cannot be changed, so another takes its place. */
    @Override
    public List<String> redefine(Table table, Declared column, String type, boolean nullable) throws SQLException {
        if (type.equals(column.type())) {
            return super.redefine(table, column, type, nullable);
        }
        String name = dialect.quote(column.name());
        List<String> statements = new ArrayList<>(List.of(
                addColumn(table, "tributary_wider", type),
                "UPDATE " + table.sql() + " SET tributary_wider = " + name,
                alter(table) + "DROP COLUMN " + name,
                alter(table) + "RENAME COLUMN tributary_wider TO " + name));
        statements.addAll(super.redefine(table, new Declared(column.name(), type, true, false, null), type, nullable));
        return statements;
    }
}
