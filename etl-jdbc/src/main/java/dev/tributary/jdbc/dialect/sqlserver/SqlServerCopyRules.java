package dev.tributary.jdbc.dialect.sqlserver;

import dev.tributary.data.Type.Kind;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copying tables out of and into SQL Server. */
final class SqlServerCopyRules extends CopyRules {
    SqlServerCopyRules(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        return create("#" + name, parts);
    }

    /** Every collation ignores the spaces at the end of text, and an offset does not count in a comparison. */
    @Override
    public @Nullable String identical(DbColumn column, String one, String other) {
        if (column.isOfType("text", "ntext", "image")) {
            return null;
        }
        Kind kind = dialect.typeOf(column).kind();
        if (kind == Kind.BINARY) {
            return bytesOf(one) + " = " + bytesOf(other) + " AND DATALENGTH(" + one + ") = DATALENGTH(" + other + ")";
        }
        if (kind == Kind.STRING || kind == Kind.TIMESTAMPTZ) {
            return bytesOf("CAST(" + one + " AS nvarchar(max))") + " = "
                    + bytesOf("CAST(" + other + " AS nvarchar(max))");
        }
        return one + " = " + other;
    }

    private static String bytesOf(String value) {
        return "CAST(" + value + " AS varbinary(max))";
    }

    @Override
    public String update(String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return super.update(table, stage, match, changed, assignments) + ";";
    }

    @Override
    public String delete(String table, String condition) {
        return "DELETE t FROM " + table + " AS t WHERE " + condition;
    }
}
