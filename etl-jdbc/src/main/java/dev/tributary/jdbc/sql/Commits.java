package dev.tributary.jdbc.sql;

import dev.tributary.dialect.Feature;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the statements that would end a transaction before its time. */
public final class Commits {
    private static final Pattern CONTROL = Pattern.compile(
            "(?is)(?:^|\\s)(COMMIT|ROLLBACK(?!\\s+((WORK|TRANSACTION)\\s+)?TO\\b)|(BEGIN|START|PREPARE)\\s+TRAN(SACTION)?)\\b"
                    + "|^(BEGIN|END|ABORT)(\\s+(WORK|TRANSACTION))?$|^SET\\b.*\\bAUTOCOMMIT\\b");
    /** Words of control that are part of something else, such as a temporary table or a trigger. */
    private static final Pattern DEFINITION = Pattern.compile("(?is)(CREATE|ALTER)\\b.*");

    private static final Pattern ROWS_ONLY = Pattern.compile(
            "(?is)(\\(|SET\\s+(@|SCHEMA\\b|FOREIGN_KEY_CHECKS\\b)|(SELECT|INSERT|UPDATE|DELETE|MERGE|REPLACE|WITH|VALUES|TABLE"
                    + "|CALL|DO|EXPLAIN|SHOW|USE|SAVEPOINT|RELEASE|ROLLBACK|(CREATE|DROP)\\s+TEMPORARY\\s+TABLE)\\b).*");

    private Commits() {}

    /** Why a sequence's transaction cannot hold the statement. If there is a reason, it may commit those before it. */
    public static Optional<String> objectionTo(BoundSql statement) {
        boolean undoesDefinitions = statement.dialect().has(Feature.TRANSACTIONAL_DDL);
        if (undoesDefinitions && DEFINITION.matcher(statement.code()).matches()) {
            return Optional.empty();
        }
        return Stream.of(statement.code().split(";", -1))
                .flatMap(piece -> objectionTo(piece.strip(), statement.line(), undoesDefinitions).stream())
                .findFirst();
    }

    private static Optional<String> objectionTo(String code, int line, boolean undoesDefinitions) {
        Matcher control = CONTROL.matcher(code);
        if (control.find()) {
            return Optional.of(
                    control.group().strip() + " in the statement on line " + line
                            + " of the SQL would take over the sequence's transaction. Remove it; the sequence commits or rolls back.");
        }
        if (!code.isEmpty() && !undoesDefinitions && !ROWS_ONLY.matcher(code).matches()) {
            String verb = code.split("\\s", 2)[0];
            return Optional.of(verb + " in the statement on line " + line
                    + " of the SQL cannot be undone in this database, so it cannot be in a transaction. "
                    + (verb.equalsIgnoreCase("TRUNCATE") ? "Use DELETE." : "Move it before the sequence."));
        }
        return Optional.empty();
    }
}
