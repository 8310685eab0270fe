package dev.tributary.jdbc.dialect.h2;

import dev.tributary.data.Type.Kind;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Copying tables out of and into H2. */
final class H2CopyRules extends CopyRules {
    H2CopyRules(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public boolean pipes() {
        return true;
    }

    /** The classes of java.sql would pass through a zone and a calendar, or belong to the connection that gave them. */
    @Override
    protected Getter nativeGetter(DbColumn column) {
        int index = column.index();
        return switch (column.jdbcType()) {
            case Types.DATE, Types.TIME, Types.TIMESTAMP, Types.BLOB -> dialect.getter(column, dialect.typeOf(column));
            case Types.CLOB, Types.NUMERIC -> rows -> rows.getString(index);
            case Types.JAVA_OBJECT -> rows -> rows.getBytes(index);
            default -> super.nativeGetter(column);
        };
    }

    @Override
    public boolean canStage() {
        return true;
    }

    /** It is kept on disk, and creating it commits nothing. A rollback leaves one behind until the next commit. */
    @Override
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        Sql.execute(
                connection,
                "CREATE CACHED LOCAL TEMPORARY TABLE " + name + " (" + parts + ") ON COMMIT DROP TRANSACTIONAL");
        return name;
    }

    /** A DROP would commit. */
    @Override
    public void dropStage(String table) {}

    /** Its text tells apart what equality does not: letter case, offsets, and a decimal's places. */
    @Override
    public @Nullable String identical(DbColumn column, String one, String other) {
        if (column.jdbcType() == Types.JAVA_OBJECT) {
            return null;
        }
        Kind kind = dialect.typeOf(column).kind();
        String equal = one + " IS NOT DISTINCT FROM " + other;
        return kind == Kind.STRING || kind == Kind.TIMESTAMPTZ
                ? equal + " AND STRINGTOUTF8(CAST(" + one + " AS VARCHAR)) = STRINGTOUTF8(CAST(" + other
                        + " AS VARCHAR))"
                : equal;
    }
}
