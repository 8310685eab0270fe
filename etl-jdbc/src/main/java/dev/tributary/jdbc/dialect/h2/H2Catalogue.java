package dev.tributary.jdbc.dialect.h2;

import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The tables of H2. */
final class H2Catalogue extends Catalogue {
    private static final int LONGEST_NAME = 256;

    private static final String COLUMNS = """
            SELECT COLUMN_NAME, DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER), IS_NULLABLE = 'YES', IS_GENERATED = 'ALWAYS'
            FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION""";

    H2Catalogue(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        return Sql.list(
                connection,
                COLUMNS,
                row -> new Declared(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4), null),
                home.schema(),
                name);
    }

    @Override
    public List<String> stampedColumns(Table.Home home, String name) throws SQLException {
        return Sql.texts(connection, """
                SELECT COLUMN_NAME FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?
                AND COLUMN_ON_UPDATE REGEXP '^(CURRENT_|LOCAL)TIMESTAMP' AND COLUMN_DEFAULT REGEXP '^(CURRENT_|LOCAL)TIMESTAMP'""", home.schema(), name);
    }

    @Override
    public boolean spellsTypesExactly() {
        return true;
    }

    @Override
    public boolean hasTextForm(DbColumn column) {
        return super.hasTextForm(column) && !column.typeName().startsWith("row");
    }

    @Override
    public String wideDecimal(int digits, int places) {
        return digits == 0 ? "DECFLOAT" : "NUMERIC(" + digits + "," + places + ")";
    }

    @Override
    public String inStandardWords(String type) {
        return switch (type) {
            case "decfloat" -> "numeric";
            case "numeric" -> "numeric(100000,0)";
            case "time" -> "time(0)";
            default -> type;
        };
    }

    @Override
    public boolean isTooLong(String name) {
        return name.length() > LONGEST_NAME;
    }

    @Override
    public boolean tellsNamesApartByCase() {
        return true;
    }
}
