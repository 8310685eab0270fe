package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.UUID;

/** Binds a vector's values to a statement. {@link Dialect#setter} has the one for each type. */
public interface Setter {
    /** Parameters count from 1. The value may be NULL. */
    void set(PreparedStatement statement, int parameter, Vector values, int row) throws SQLException;

    /** As JDBC 4.2 has it, with java.time's classes, which no zone moves. */
    static Setter standard(Type type) {
        Setter object =
                (statement, parameter, values, row) -> statement.setObject(parameter, Values.get(type, values, row));
        return switch (type.kind()) {
            case BOOLEAN ->
                orNull(
                        Types.BOOLEAN,
                        (statement, parameter, values, row) ->
                                statement.setBoolean(parameter, values.getLong(row) != 0));
            case INT32 ->
                orNull(
                        Types.INTEGER,
                        (statement, parameter, values, row) -> statement.setInt(parameter, (int) values.getLong(row)));
            case INT64 ->
                orNull(
                        Types.BIGINT,
                        (statement, parameter, values, row) -> statement.setLong(parameter, values.getLong(row)));
            case FLOAT64 ->
                orNull(
                        Types.DOUBLE,
                        (statement, parameter, values, row) -> statement.setDouble(parameter, values.getDouble(row)));
            case DECIMAL ->
                orNull(
                        Types.DECIMAL,
                        (statement, parameter, values, row) ->
                                statement.setBigDecimal(parameter, Values.getDecimal(type, values, row)));
            case STRING ->
                orNull(
                        Types.VARCHAR,
                        (statement, parameter, values, row) -> statement.setString(parameter, values.getString(row)));
            case BINARY ->
                orNull(
                        Types.VARBINARY,
                        (statement, parameter, values, row) -> statement.setBytes(parameter, values.getBytes(row)));
            case DATE -> orNull(Types.DATE, object);
            case TIME -> orNull(Types.TIME, object);
            case TIMESTAMP -> orNull(Types.TIMESTAMP, object);
            case TIMESTAMPTZ -> orNull(Types.TIMESTAMP_WITH_TIMEZONE, object);
            case UUID -> orNull(Types.OTHER, object);
        };
    }

    /** As the text that a file would have. */
    static Setter asText(Type type) {
        TextFormatter formatter = TextFormatter.of(type);
        return orNull(
                Types.VARCHAR,
                (statement, parameter, values, row) -> statement.setString(parameter, formatter.toString(values, row)));
    }

    static Setter orNull(int jdbcType, Setter present) {
        return (statement, parameter, values, row) -> {
            if (values.isNull(row)) {
                statement.setNull(parameter, jdbcType);
            } else {
                present.set(statement, parameter, values, row);
            }
        };
    }
}
