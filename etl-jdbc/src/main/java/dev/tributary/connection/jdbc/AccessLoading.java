package dev.tributary.connection.jdbc;

import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writing to Access. */
final class AccessLoading extends Loading {
    private static final int SECOND_PLACES = 3;
    private static final long FIRST_GREGORIAN = LocalDate.of(1583, 1, 1).toEpochDay() * Ticks.PER_DAY;

    AccessLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        return switch (target.type().kind()) {
            case TIMESTAMP ->
                List.of(
                        ValueLimit.secondPlaces(SECOND_PLACES),
                        ValueLimit.of(
                                (values, row) -> values.getLong(row) >= FIRST_GREGORIAN,
                                ErrorCode.OVERFLOW,
                                "is before 1583, and the driver would move it to another calendar"));
            case INT32 -> target.column().isOfType("byte") ? List.of(ValueLimit.range(0, 255)) : super.limits(target);
            case FLOAT64 ->
                Stream.concat(Stream.of(ValueLimit.finite()), super.limits(target).stream())
                        .toList();
            case BOOLEAN ->
                List.of((values, row) -> {
                    if (values.isNull(row)) {
                        throw new BadValue(ErrorCode.REQUIRED, "would become false, since a Yes/No is never NULL");
                    }
                });
            default -> super.limits(target);
        };
    }

    @Override
    public boolean acceptsValues(DbColumn identity) {
        return false;
    }

    /** UCanAccess has a switch for it, but with that on, its commit can fail halfway. */
    @Override
    public boolean canOverrideIdentity() {
        return false;
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        return grouped(
                "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE WHERE TABLE_NAME = ?",
                table.name().toUpperCase(Locale.ROOT));
    }
}
