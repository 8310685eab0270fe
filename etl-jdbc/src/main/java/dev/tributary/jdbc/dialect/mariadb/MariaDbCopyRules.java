package dev.tributary.jdbc.dialect.mariadb;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copying tables out of and into MariaDB and MySQL. */
final class MariaDbCopyRules extends CopyRules {
    MariaDbCopyRules(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public boolean pipes() {
        return true;
    }

    /** Only the server spells a date with zeros in it, or a TIME of many days, as it reads them. */
    @Override
    protected String selecting(DbColumn column) {
        String name = super.selecting(column);
        return column.isOfType("date", "time", "datetime", "timestamp", "year") ? "CAST(" + name + " AS CHAR)" : name;
    }

    @Override
    protected Getter nativeGetter(DbColumn column) {
        Type type = dialect.typeOf(column);
        if (type.kind() == Kind.BINARY || column.isOfType("bit")) {
            return rows -> rows.getBytes(column.index());
        }
        return type.isNumber() && !column.isOfType("year")
                ? super.nativeGetter(column)
                : rows -> rows.getString(column.index());
    }

    /** A 0 would otherwise become the next AUTO_INCREMENT value. */
    @Override
    public boolean keepIdentities() throws SQLException {
        Sql.execute(connection, "SET sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')");
        return true;
    }

    @Override
    public boolean canStage() {
        return true;
    }

    /** A rollback leaves one behind. */
    @Override
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        dropStage(name);
        Sql.execute(connection, "CREATE TEMPORARY TABLE " + name + " (" + parts + ") ENGINE = InnoDB");
        return name;
    }

    @Override
    public void dropStage(String table) throws SQLException {
        Sql.execute(connection, "DROP TEMPORARY TABLE IF EXISTS " + table);
    }

    @Override
    public String identical(DbColumn column, String one, String other) {
        Type type = dialect.typeOf(column);
        return type.isNumber() || type.isTemporal()
                ? one + " = " + other
                : "CAST(" + one + " AS BINARY) = CAST(" + other + " AS BINARY)";
    }

    @Override
    public String update(String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return "UPDATE " + table + " AS t JOIN " + stage + " AS s ON " + match + " SET t."
                + String.join(", t.", assignments) + (changed == null ? "" : " WHERE " + changed);
    }

    @Override
    public String delete(String table, String condition) {
        return "DELETE t FROM " + table + " AS t WHERE " + condition;
    }
}
