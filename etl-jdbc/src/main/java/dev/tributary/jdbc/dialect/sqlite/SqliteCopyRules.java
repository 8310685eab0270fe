package dev.tributary.jdbc.dialect.sqlite;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TypeMapping;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copying tables out of and into SQLite. */
final class SqliteCopyRules extends CopyRules {
    SqliteCopyRules(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    /** Timestamps are commonly kept in a column for text. */
    @Override
    public Type typeAsCursor(DbColumn column) {
        Type type = dialect.typeOf(column);
        if (type.isText() && column.isOfType("decimal", "numeric", "decimal_text")) {
            return TypeMapping.ANY_DECIMAL;
        }
        return type.isText() || type.kind() == Kind.TIMESTAMPTZ ? Type.TIMESTAMP : type;
    }

    /** Programs spell dates in many ways. One that SQLite cannot read is NULL, and so is read by every run. */
    @Override
    public String byValue(DbColumn column) {
        String name = super.byValue(column);
        Type type = typeAsCursor(column);
        if (type.isMoment()) {
            return (type.kind() == Kind.DATE ? "date(" : "datetime(") + name + ")";
        }
        return column.isOfType("decimal_text") ? "(" + name + " + 0)" : name;
    }

    @Override
    public boolean pipes() {
        return true;
    }

    @Override
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        return create("temp." + name, parts);
    }

    @Override
    public String identical(DbColumn column, String one, String other) {
        return one + " = " + other + " COLLATE BINARY AND typeof(" + one + ") = typeof(" + other + ")";
    }

    @Override
    public String update(String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return updateFrom(table, stage, match, changed, assignments);
    }

    @Override
    public boolean checksKeysPerStatement() {
        return true;
    }

    @Override
    public void deferKeys() throws SQLException {
        Sql.execute(connection, "PRAGMA defer_foreign_keys = ON");
    }
}
