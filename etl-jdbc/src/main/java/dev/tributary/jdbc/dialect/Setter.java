package dev.tributary.jdbc.dialect;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.UUID;

/** Binds a vector's values to a statement. {@link TypeMapping#setter} has the one for each type. */
public interface Setter {
    /** Parameters count from 1. The value may be NULL. */
    void set(PreparedStatement statement, int index, Vector values, int row) throws SQLException;

    /** As JDBC 4.2 has it, with java.time's classes, which no zone moves. */
    static Setter standard(Type type) {
        Setter present = switch (type.kind()) {
            case BOOLEAN -> (to, index, values, row) -> to.setBoolean(index, values.getLong(row) != 0);
            case INT32 -> (to, index, values, row) -> to.setInt(index, (int) values.getLong(row));
            case INT64 -> (to, index, values, row) -> to.setLong(index, values.getLong(row));
            case FLOAT64 -> (to, index, values, row) -> to.setDouble(index, values.getDouble(row));
            case DECIMAL -> (to, index, values, row) -> to.setBigDecimal(index, Values.getDecimal(type, values, row));
            case STRING -> (to, index, values, row) -> to.setString(index, values.getString(row));
            case BINARY -> (to, index, values, row) -> to.setBytes(index, values.getBytes(row));
            default -> (to, index, values, row) -> to.setObject(index, Values.get(type, values, row));
        };
        return orNull(
                switch (type.kind()) {
                    case BOOLEAN -> Types.BOOLEAN;
                    case INT32 -> Types.INTEGER;
                    case INT64 -> Types.BIGINT;
                    case FLOAT64 -> Types.DOUBLE;
                    case DECIMAL -> Types.DECIMAL;
                    case STRING -> Types.VARCHAR;
                    case BINARY -> Types.VARBINARY;
                    case DATE -> Types.DATE;
                    case TIME -> Types.TIME;
                    case TIMESTAMP -> Types.TIMESTAMP;
                    case TIMESTAMPTZ -> Types.TIMESTAMP_WITH_TIMEZONE;
                    case UUID -> Types.OTHER;
                },
                present);
    }

    /** As the text that a file would have. */
    static Setter asText(Type type) {
        TextFormatter text = TextFormatter.of(type);
        return orNull(Types.VARCHAR, (to, index, values, row) -> to.setString(index, text.toString(values, row)));
    }

    static Setter orNull(int jdbcType, Setter present) {
        return (to, index, values, row) -> {
            if (values.isNull(row)) {
                to.setNull(index, jdbcType);
            } else {
                present.set(to, index, values, row);
            }
        };
    }
}
