package dev.tributary.jdbc.dialect.postgresql;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/** Copying tables out of and into PostgreSQL. From one server to another, COPY's bytes pass through unread. */
final class PostgresCopyRules extends CopyRules {
    private static final int CHUNK = 1 << 16;

    /** The types whose binary form is the same on every server. An array's names the type of its elements by number. */
    private static final Pattern COMMON = Pattern.compile(
            "(smallint|integer|bigint|numeric|real|double precision|money|boolean|text|character|bytea|uuid|jsonb?"
                    + "|date|time|timestamp|interval|inet)([ (][^\\[]*)?");

    /** Both sides must write and read text alike, whatever their databases are set to. */
    private static final String PLAIN_TEXT =
            "SET LOCAL IntervalStyle = postgres; SET LOCAL lc_monetary = 'C'; SET LOCAL extra_float_digits = 3; SET LOCAL xmloption = content";

    PostgresCopyRules(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    static boolean isCommon(String type) {
        return COMMON.matcher(type).matches();
    }

    /** It means the same whatever standard_conforming_strings says. */
    static String quoted(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** A table that is truncated or rewritten looks empty to an older snapshot. */
    @Override
    public void hold(List<String> tables, boolean mayWait) throws SQLException {
        if (!tables.isEmpty()) {
            Sql.execute(
                    connection,
                    "LOCK TABLE " + String.join(", ", tables) + " IN ACCESS SHARE MODE" + (mayWait ? "" : " NOWAIT"));
        }
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    @Override
    public boolean pipes() {
        return true;
    }

    /** FREEZE spares a new table's rows from being written once more by their first readers and by VACUUM. */
    @Override
    public void pipe(Pipe pipe) throws SQLException {
        boolean binary = pipe.sharedTypes().stream().allMatch(PostgresCopyRules::isCommon);
        if (!binary) {
            Sql.execute(pipe.source(), PLAIN_TEXT);
            Sql.execute(connection, PLAIN_TEXT);
        }
        String format = " (FORMAT " + (binary ? "binary" : "text");
        String columns = pipe.columns().stream().map(this::selecting).collect(joining(", ", " (", ")"));
        CopyOut out = pipe.source()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + dialect.select(pipe.sourceColumns(), pipe.rows()) + ") TO STDOUT" + format + ")");
        CopyIn in = null;
        try {
            in = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + pipe.table().sql() + columns + " FROM STDIN" + format
                            + (pipe.isNewTable() ? ", FREEZE)" : ")"));
            long reported = relay(out, in, pipe.progress());
            pipe.progress().accept(in.endCopy() - reported);
        } finally {
            if (out.isActive()) {
                Sql.endQuietly(() -> pipe.source().abort(Runnable::run));
            }
            if (in != null && in.isActive()) {
                Sql.endQuietly(in::cancelCopy);
            }
        }
    }

    /** Gathers the rows, which come one to a message. Returns how many it has told of. */
    private static long relay(CopyOut out, CopyIn in, LongConsumer progress) throws SQLException {
        byte[] chunk = new byte[CHUNK];
        int end = 0;
        long rows = 0;
        long reported = 0;
        for (byte[] row; (row = out.readFromCopy()) != null; rows++) {
            if (end + row.length > CHUNK) {
                in.writeToCopy(chunk, 0, end);
                end = 0;
                progress.accept(rows - reported);
                reported = rows;
            }
            if (row.length > CHUNK) {
                in.writeToCopy(row, 0, row.length);
            } else {
                System.arraycopy(row, 0, chunk, end, row.length);
                end += row.length;
            }
        }
        in.writeToCopy(chunk, 0, end);
        return reported;
    }

    @Override
    public boolean addsKeysLast() {
        return true;
    }

    @Override
    public boolean renamesInTransactions() {
        return true;
    }

    /** The key is named as the server would name it after the table's final name. */
    @Override
    public String addKey(String table, Table.Home home, String name, String columns) throws SQLException {
        String usual = name + "_pkey";
        boolean isFree = !dialect.catalogueOn(connection).isTooLong(usual)
                && !Sql.texts(connection, "SELECT 1 WHERE to_regclass(?) IS NULL", home.qualify(usual, dialect))
                        .isEmpty();
        return "ALTER TABLE " + table + " ADD " + (isFree ? "CONSTRAINT " + dialect.quote(usual) + " " : "")
                + "PRIMARY KEY (" + columns + ")";
    }

    @Override
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        return create("pg_temp." + name, parts);
    }

    /** Every commit of ours discards them. */
    @Override
    public void dropStage(String table) {}

    /** Comparing rows by their stored bytes suits every type, even one that has no equality. */
    @Override
    public String identical(DbColumn column, String one, String other) {
        return "ROW(" + one + ")::record *= ROW(" + other + ")::record";
    }

    @Override
    public String update(String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return updateFrom(table, stage, match, changed, assignments);
    }

    @Override
    public boolean checksKeysPerStatement() {
        return true;
    }

    @Override
    public void deferKeys() throws SQLException {
        Sql.execute(connection, "SET CONSTRAINTS ALL DEFERRED");
    }
}
