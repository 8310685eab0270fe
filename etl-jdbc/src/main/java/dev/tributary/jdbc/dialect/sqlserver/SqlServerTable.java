package dev.tributary.jdbc.dialect.sqlserver;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writing to SQL Server. */
final class SqlServerTable extends TableRules {
    private static final String IS_TABLE = "SELECT 1 FROM sys.tables t WHERE t.object_id = OBJECT_ID(:qualified)";

    /** Bulk copy runs triggers and a table's references to itself only after its last row. */
    private static final String SUITS_BULK_COPY =
            IS_TABLE + " AND NOT EXISTS (SELECT 1 FROM sys.triggers WHERE parent_id = t.object_id)"
                    + " AND NOT EXISTS (SELECT 1 FROM sys.foreign_keys WHERE parent_object_id = t.object_id AND referenced_object_id = t.object_id)";

    /** Other types, such as xml and geography, are left to INSERT. */
    private static final String BULK_TYPES =
            "bit|(tiny|small|big)?int|real|float|decimal|numeric|(small)?money|n?(var)?char|(var)?binary|uniqueidentifier|date|time|smalldatetime|datetime(2|offset)?";

    private final int edition;

    SqlServerTable(Table table, Connection connection, JdbcDialect dialect, int edition) {
        super(table, connection, dialect);
        this.edition = edition;
    }

    @Override
    public List<ValueLimit> limits(DbColumn column, Type type) throws SQLException {
        return switch (column.typeName()) {
            case "datetime" ->
                List.of(ValueLimit.onLong(
                        ErrorCode.TRUNCATION,
                        "would be rounded, since a datetime's milliseconds end in 0, 3 or 7",
                        SqlServerSetters::isDatetime));
            case "smalldatetime" ->
                List.of(ValueLimit.onLong(
                        ErrorCode.TRUNCATION,
                        "has seconds, which a smalldatetime cannot hold",
                        ticks -> ticks % (60 * Ticks.PER_SECOND) == 0));
            case "tinyint" -> List.of(ValueLimit.range(0, 255));
            case "float" -> List.of(ValueLimit.finite());
            case "real" -> List.of(ValueLimit.finite(), ValueLimit.singlePrecision());
            case "char", "varchar", "text" -> codePageOf(column);
            default -> super.limits(column, type);
        };
    }

    /** The server would put ? for a character that the column's code page lacks. */
    private List<ValueLimit> codePageOf(DbColumn column) throws SQLException {
        String sql =
                "SELECT CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int)" + from("columns") + " AND name = ?";
        return Sql.list(connection, sql, row -> row.getInt(1), table.sql(), column.name()).stream()
                .filter(page -> page != SqlServerSetters.UTF_8_CODE_PAGE)
                .map(SqlServerTable::withinCodePage)
                .toList();
    }

    static ValueLimit withinCodePage(int page) {
        return ValueLimit.encodable(SqlServerSetters.charsetOf(page), "code page " + page);
    }

    /** The table's rows in a system view of its own database. */
    private String from(String view) {
        return " FROM " + new Table.Home(table.home().catalog(), "sys").qualify(view, dialect)
                + " WHERE object_id = OBJECT_ID(?)";
    }

    /** Fabric has bulk copy only as a preview. Synapse has no triggers, nor a sys.triggers to ask, and no references. */
    @Override
    public @Nullable RowSink bulk(List<Target> targets) throws SQLException {
        boolean suits = edition != SqlServerDialect.FABRIC
                && table.home().catalog() == null
                && targets.stream()
                        .allMatch(target -> target.column().typeName().matches(BULK_TYPES))
                && first(edition == SqlServerDialect.SYNAPSE ? IS_TABLE : SUITS_BULK_COPY, null)
                        .isPresent()
                && !dropsDuplicates();
        return suits ? new SqlServerBulkCopy(this, targets) : null;
    }

    /** A trigger or a view may count its own way, so only a table that drops rows is held to its counts. */
    @Override
    public void refuseIfDropped() throws SQLException {
        if (dropsDuplicates()) {
            throw new SQLException("its key is there already, so an index with IGNORE_DUP_KEY dropped it", "23000");
        }
    }

    private boolean dropsDuplicates() throws SQLException {
        String sql = "SELECT 1" + from("indexes") + " AND ignore_dup_key = 1";
        return !Sql.texts(connection, sql, table.sql()).isEmpty();
    }

    @Override
    public boolean acceptsValues(DbColumn identity) {
        return false;
    }

    @Override
    public String overridingClause() {
        return "";
    }

    @Override
    public void overrideIdentity(boolean on) throws SQLException {
        Sql.execute(connection, "SET IDENTITY_INSERT " + table.sql() + (on ? " ON" : " OFF"));
    }
}
