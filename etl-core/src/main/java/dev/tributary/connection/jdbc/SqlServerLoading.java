package dev.tributary.connection.jdbc;

import dev.tributary.data.Ticks;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;

/** Writing to SQL Server. */
final class SqlServerLoading extends Loading {
    private static final int UTF_8_CODE_PAGE = 65_001;
    private static final long TICKS_PER_MILLISECOND = Ticks.PER_SECOND / 1000;
    /** Bulk copy runs triggers and a table's references to itself only after its last row. */
    private static final String SUITS_BULK_COPY = """
            SELECT 1 FROM sys.tables t WHERE t.object_id = OBJECT_ID(?)
              AND NOT EXISTS (SELECT 1 FROM sys.triggers WHERE parent_id = t.object_id)
              AND NOT EXISTS (SELECT 1 FROM sys.foreign_keys WHERE parent_object_id = t.object_id AND referenced_object_id = t.object_id)""";

    SqlServerLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        return switch (target.column().typeName()) {
            case "datetime" ->
                List.of(ValueLimit.of(
                        (values, row) -> isDatetime(values.getLong(row)),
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

    private static boolean isDatetime(long ticks) {
        long last = Math.floorMod(ticks, 10 * TICKS_PER_MILLISECOND);
        return last == 0 || last == 3 * TICKS_PER_MILLISECOND || last == 7 * TICKS_PER_MILLISECOND;
    }

    /** The server would put ? for a character that the column's code page lacks. */
    private List<ValueLimit> codePageOf(DbColumn column) throws SQLException {
        String sql = "SELECT CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int) FROM "
                + new Table.Home(table.home().catalog(), "sys").qualify("columns", dialect)
                + " WHERE object_id = OBJECT_ID(?) AND name = ?";
        return Sql.list(connection, sql, row -> row.getInt(1), table.sql(), column.name()).stream()
                .filter(page -> page != UTF_8_CODE_PAGE)
                .map(SqlServerLoading::withinCodePage)
                .toList();
    }

    static ValueLimit withinCodePage(int page) {
        CharsetEncoder encoder = Charset.forName((Charset.isSupported("windows-" + page) ? "windows-" : "IBM") + page)
                .newEncoder();
        return ValueLimit.of(
                (values, row) ->
                        Words.characters(values.bytes(), values.start(row), values.start(row) + values.length(row))
                                        == values.length(row)
                                || encoder.canEncode(values.getString(row)),
                ErrorCode.CONVERSION,
                "has a character that code page " + page + " lacks");
    }

    /** As a datetime2, a key that ends in .003 would not equal the datetime that it was stored as. */
    @Override
    public Setter setter(Target target) {
        if (!target.column().isOfType("datetime")) {
            return super.setter(target);
        }
        TextFormatter text = TextFormatter.of(target.type());
        return Setter.orNull(
                Types.VARCHAR,
                (statement, parameter, values, row) -> statement.setString(
                        parameter, text.toString(values, row).replace(' ', 'T')));
    }

    @Override
    public Optional<RowSink> bulk(List<Target> targets) throws SQLException {
        boolean suits = table.home().catalog() == null
                && targets.stream().allMatch(target -> SqlServerBulkCopy.takes(target.column()))
                && !Sql.texts(connection, SUITS_BULK_COPY, table.sql()).isEmpty();
        return suits ? Optional.of(new SqlServerBulkCopy(this, targets)) : Optional.empty();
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
