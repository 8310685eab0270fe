package dev.tributary.jdbc.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of SQL Server. */
final class SqlServerCatalogue extends Catalogue {
    private static final int LONGEST_SIZE = 8000;
    private static final String COLUMNS =
            "SELECT name, collation_name, is_computed FROM sys.columns WHERE object_id = OBJECT_ID(?) ORDER BY column_id";

    private record Noted(String name, @Nullable String collation, boolean computed) {}

    SqlServerCatalogue(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    /** A rowversion, which the driver calls timestamp, cannot be written. */
    @Override
    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        List<Noted> noted = Sql.list(
                connection,
                COLUMNS,
                row -> new Noted(row.getString(1), row.getString(2), row.getBoolean(3)),
                home.qualify(name, dialect));
        String list = noted.stream().map(column -> dialect.quote(column.name)).collect(joining(", "));
        List<Declared> columns = new ArrayList<>();
        for (DbColumn column : Table.read(home, name, list, connection, dialect).columns()) {
            Noted more = noted.get(column.index() - 1);
            String type = spell(column) + (more.collation == null ? "" : " COLLATE " + more.collation);
            columns.add(new Declared(
                    column.name(), type, column.nullable(), more.computed || column.isOfType("timestamp"), null));
        }
        return columns;
    }

    @Override
    protected String spell(DbColumn column) {
        String name = column.typeName();
        int size = column.precision();
        return switch (name) {
            case "timestamp" -> "binary(8)";
            case "char", "nchar", "varchar", "nvarchar", "binary", "varbinary" ->
                name + "(" + (size > 0 && size <= LONGEST_SIZE ? "" + size : "max") + ")";
            case "decimal", "numeric" -> name + "(" + size + "," + column.scale() + ")";
            case "time", "datetime2", "datetimeoffset" -> name + "(" + column.scale() + ")";
            default -> name;
        };
    }

    @Override
    public boolean spellsTypesExactly() {
        return true;
    }

    @Override
    public boolean hasTextForm(DbColumn column) {
        return !column.isOfType("sql_variant");
    }

    @Override
    public String inStandardWords(String type) {
        return switch (type) {
            case "tinyint" -> "tinyint unsigned";
            case "bit" -> "boolean";
            case "datetime" -> "datetime(3)";
            case "smalldatetime" -> "datetime(0)";
            case "money" -> "decimal(19,4)";
            case "smallmoney" -> "decimal(10,4)";
            default -> type;
        };
    }

    @Override
    public List<String> redefine(Table table, Declared column, String type, boolean nullable) {
        return List.of(alter(table) + "ALTER COLUMN " + dialect.quote(column.name()) + " " + type
                + (nullable ? " NULL" : " NOT NULL"));
    }
}
