package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Writing to Access. */
final class AccessLoading extends Loading {
    private static final int SECOND_PLACES = 3;

    AccessLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        return switch (target.type().kind()) {
            case TIMESTAMP -> List.of(ValueLimit.secondPlaces(SECOND_PLACES));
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

    @Override
    public void overrideIdentity(boolean on) throws SQLException {
        Sql.execute(connection, (on ? "DISABLE" : "ENABLE") + " AUTOINCREMENT ON " + table.sql());
    }
}
