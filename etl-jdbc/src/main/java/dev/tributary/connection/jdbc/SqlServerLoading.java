package dev.tributary.connection.jdbc;

import dev.tributary.data.Words;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.ErrorCode;
import java.nio.charset.CharsetEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Writing to SQL Server. */
final class SqlServerLoading extends Loading {
    /** Bulk copy runs triggers and a table's references to itself only after its last row. */
    private static final String SUITS_BULK_COPY = """
            SELECT 1 FROM sys.tables t WHERE t.object_id = OBJECT_ID(?)
              AND NOT EXISTS (SELECT 1 FROM sys.triggers WHERE parent_id = t.object_id)
              AND NOT EXISTS (SELECT 1 FROM sys.foreign_keys WHERE parent_object_id = t.object_id AND referenced_object_id = t.object_id)""";

    /** Synapse has no triggers, nor a sys.triggers to ask, and no references. */
    private static final String IS_TABLE = "SELECT 1 FROM sys.tables t WHERE t.object_id = OBJECT_ID(?)";

    private final int edition;

    SqlServerLoading(Table table, Connection connection, Dialect dialect, int edition) {
        super(table, connection, dialect);
        this.edition = edition;
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        return switch (target.column().typeName()) {
            case "datetime" ->
                List.of(ValueLimit.of(
                        (values, row) -> SqlServerParameters.isDatetime(values.getLong(row)),
                        ErrorCode.TRUNCATION,
                        "would be rounded, since a datetime's milliseconds end in 0, 3 or 7"));
            case "smalldatetime" ->
                List.of(ValueLimit.of(
                        (values, row) -> values.getLong(row) % (60 * Ticks.PER_SECOND) == 0,
                        ErrorCode.TRUNCATION,
                        "has seconds, which a smalldatetime cannot hold"));
            case "tinyint" -> List.of(ValueLimit.range(0, 255));
            case "float" -> List.of(ValueLimit.finite());
            case "real" -> List.of(ValueLimit.finite(), ValueLimit.singlePrecision());
            case "char", "varchar", "text" -> codePageOf(target.column());
            default -> super.limits(target);
        };
    }

    /** The server would put ? for a character that the column's code page lacks. */
    private List<ValueLimit> codePageOf(DbColumn column) throws SQLException {
        String sql = "SELECT CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int) FROM "
                + new Table.Home(table.home().catalog(), "sys").qualify("columns", dialect)
                + " WHERE object_id = OBJECT_ID(?) AND name = ?";
        return Sql.list(connection, sql, row -> row.getInt(1), table.sql(), column.name()).stream()
                .filter(page -> page != SqlServerParameters.UTF_8_CODE_PAGE)
                .map(SqlServerLoading::withinCodePage)
                .toList();
    }

    static ValueLimit withinCodePage(int page) {
        CharsetEncoder encoder = SqlServerParameters.charsetOf(page).newEncoder();
        return ValueLimit.of(
                (values, row) ->
                        Words.characters(values.bytes(), values.start(row), values.start(row) + values.length(row))
                                        == values.length(row)
                                || encoder.canEncode(values.getString(row)),
                ErrorCode.CONVERSION,
                "has a character that code page " + page + " lacks");
    }

    @Override
    public Optional<RowSink> bulk(List<Target> targets) throws SQLException {
        // Fabric has bulk copy only as a preview.
        boolean suits = edition != SqlServerDialect.FABRIC
                && table.home().catalog() == null
                && targets.stream().allMatch(target -> SqlServerBulkCopy.takes(target.column()))
                && !Sql.texts(connection, edition == SqlServerDialect.SYNAPSE ? IS_TABLE : SUITS_BULK_COPY, table.sql())
                        .isEmpty()
                && !dropsDuplicates();
        return suits ? Optional.of(new SqlServerBulkCopy(this, targets)) : Optional.empty();
    }

    /** A trigger or a view may count its own way, so only a table that drops rows is held to its counts. */
    @Override
    public void requireInserted(int[] counts) throws SQLException {
        if (Arrays.stream(counts).anyMatch(count -> count == 0) && dropsDuplicates()) {
            throw new SQLException("its key is there already, so an index with IGNORE_DUP_KEY dropped it", "23000");
        }
    }

    private boolean dropsDuplicates() throws SQLException {
        String sql = "SELECT 1 FROM " + new Table.Home(table.home().catalog(), "sys").qualify("indexes", dialect)
                + " WHERE object_id = OBJECT_ID(?) AND ignore_dup_key = 1";
        return !Sql.texts(connection, sql, table.sql()).isEmpty();
    }

    @Override
    public boolean acceptsValues(DbColumn identity) {
        return false;
    }

    @Override
    public void overrideIdentity(boolean on) throws SQLException {
        Sql.execute(connection, "SET IDENTITY_INSERT " + table.sql() + (on ? " ON" : " OFF"));
    }
}
