package dev.tributary.testing.tds;

import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;

/** SQL Server's error for each of H2's. The messages name what SQL Server's do, in the same quotes. */
final class StoreErrors {
    private static final Pattern QUOTED = Pattern.compile("\"([^\":]*)");

    private StoreErrors() {}

    /** @param table the one that the statement writes, if any */
    static SqlError translate(SQLException failure, TdsTable table) {
        String message = ((JdbcException) failure).getOriginalMessage();
        Matcher quoted = QUOTED.matcher(message);
        String subject = quoted.find() ? quoted.group(1) : "";
        return switch (failure.getErrorCode()) {
            case ErrorCode.DUPLICATE_KEY_1 -> duplicate(subject.contains("PRIMARY") ? "PRIMARY KEY" : "UNIQUE", table);
            case ErrorCode.NULL_NOT_ALLOWED ->
                new SqlError(515, Ends.STATEMENT, "Cannot insert the value NULL into column '" + subject + "'.");
            case ErrorCode.CHECK_CONSTRAINT_VIOLATED_1 -> conflict("CHECK", subject);
            case ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_PARENT_MISSING_1 -> conflict("FOREIGN KEY", subject);
            case ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_CHILD_EXISTS_1 -> conflict("REFERENCE", subject);
            case ErrorCode.VALUE_TOO_LONG_2 ->
                new SqlError(8152, Ends.STATEMENT, "String or binary data would be truncated.");
            case ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE_1, ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE_2 ->
                new SqlError(8115, Ends.STATEMENT, "Arithmetic overflow error.");
            case ErrorCode.DIVISION_BY_ZERO_1 -> new SqlError(8134, Ends.STATEMENT, "Divide by zero error.");
            case ErrorCode.DATA_CONVERSION_ERROR_1 ->
                new SqlError(245, Ends.TRANSACTION, "Conversion failed when converting the value '" + subject + "'.");
            case ErrorCode.INVALID_DATETIME_CONSTANT_2 ->
                new SqlError(241, Ends.TRANSACTION, "Conversion failed when converting a date or time.");
            case ErrorCode.CHECK_CONSTRAINT_INVALID -> translate((SQLException) failure.getCause(), table);
            case ErrorCode.COLUMN_NOT_FOUND_1 ->
                new SqlError(207, Ends.SCOPE, "Invalid column name '" + subject + "'.");
            case ErrorCode.DEADLOCK_1 -> SqlError.numbered(1205);
            case ErrorCode.LOCK_TIMEOUT_1 -> SqlError.numbered(1222);
            default -> throw new NotUnderstood(failure.getMessage());
        };
    }

    private static SqlError duplicate(String type, TdsTable table) {
        return table.constraints().stream()
                .filter(key -> key.type().equals(type))
                .findFirst()
                .map(key -> new SqlError(
                        2627, 14, Ends.STATEMENT, "Violation of " + type + " constraint '" + key.name() + "'."))
                .orElse(new SqlError(2601, 14, Ends.STATEMENT, "Cannot insert duplicate key row with a unique index."));
    }

    private static SqlError conflict(String type, String name) {
        return new SqlError(
                547, Ends.STATEMENT, "The statement conflicted with the " + type + " constraint \"" + name + "\".");
    }
}
