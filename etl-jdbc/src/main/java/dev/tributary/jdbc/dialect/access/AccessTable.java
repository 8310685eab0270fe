package dev.tributary.jdbc.dialect.access;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writing to Access. */
final class AccessTable extends TableRules {
    /** What a decimal with no places has by default. The driver can neither set nor tell another size. */
    static final int WHOLE_DIGITS = 18;

    private static final long FIRST_GREGORIAN = LocalDate.of(1583, 1, 1).toEpochDay() * Ticks.PER_DAY;

    AccessTable(Table table, Connection connection, JdbcDialect dialect) {
        super(table, connection, dialect);
    }

    /** The copy's types are wider than the file's, which would round or refuse a value only in the commit. */
    @Override
    protected List<DbColumn> refinedColumns() throws SQLException {
        Map<String, String> inFile = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try (ResultSet described = connection.getMetaData().getColumns(null, null, table.name(), "%")) {
            while (described.next()) {
                if (table.name().equalsIgnoreCase(described.getString("TABLE_NAME"))) {
                    inFile.put(
                            described.getString("COLUMN_NAME"), String.valueOf(described.getString("ORIGINAL_TYPE")));
                }
            }
        }
        return table.columns().stream()
                .map(column -> switch (inFile.getOrDefault(column.name(), "")) {
                    case "COUNTER" ->
                        new DbColumn(column.index(), column.name(), Types.INTEGER, "counter", 0, 0, false, true);
                    case "BYTE" -> column.as(Types.SMALLINT, "byte", 0, 0);
                    case "FLOAT" -> column.as(Types.REAL, "single", 0, 0);
                    case "MONEY" -> column.as(Types.DECIMAL, "currency", 19, 4);
                    case "NUMERIC" ->
                        column.scale() == 0 ? column.as(Types.DECIMAL, "decimal", WHOLE_DIGITS, 0) : column;
                    default -> column;
                })
                .toList();
    }

    @Override
    public List<ValueLimit> limits(DbColumn column, Type type) throws SQLException {
        List<ValueLimit> limits =
                column.isOfType("byte") ? List.of(ValueLimit.range(0, 255)) : super.limits(column, type);
        switch (type.kind()) {
            case TIMESTAMP ->
                limits.add(ValueLimit.onLong(
                        ErrorCode.OVERFLOW,
                        "is before 1583, and the driver would move it to another calendar",
                        ticks -> ticks >= FIRST_GREGORIAN));
            case FLOAT64 -> limits.add(0, ValueLimit.finite());
            case BOOLEAN ->
                limits.add(ValueLimit.notNull(ErrorCode.REQUIRED, "would become false, since a Yes/No is never NULL"));
            default -> {}
        }
        return limits;
    }

    @Override
    protected int secondPlaces(DbColumn time) {
        return time.jdbcType() == Types.TIMESTAMP ? 3 : super.secondPlaces(time);
    }

    @Override
    public boolean acceptsValues(DbColumn identity) {
        return false;
    }

    /** UCanAccess has a switch for it, but with that on, its commit can fail halfway. */
    @Override
    public @Nullable String overridingClause() {
        return null;
    }
}
