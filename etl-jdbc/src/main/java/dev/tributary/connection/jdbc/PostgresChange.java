package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.PGStatement;

/** Joins the table to an array for each column. */
final class PostgresChange implements BulkChange {
    /**
     * Finds the table if the order of its changes cannot matter. It does for triggers and rules, for references to
     * itself, and for an index that refuses a value which another row has yet to give up.
     */
    private static final String ORDER_IS_FREE = """
            SELECT 1 FROM pg_class c WHERE oid = ?::regclass AND relkind = 'r'
              AND NOT (relhassubclass OR relhasrules OR relrowsecurity)
              AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = c.oid)""";

    private static final String CONTESTED_COLUMNS = """
            SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid
            WHERE indrelid = ?::regclass AND (indisunique OR indisexclusion)
              AND (attnum = ANY (indkey) OR indexprs IS NOT NULL OR indpred IS NOT NULL
                OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey) AND attgenerated <> ''))""";

    private static final String[] EXACT_TYPES = {
        "bool",
        "int2",
        "int4",
        "int8",
        "smallserial",
        "serial",
        "bigserial",
        "numeric",
        "date",
        "time",
        "timestamp",
        "timestamptz",
        "uuid",
        "text",
        "varchar",
        "bpchar"
    };

    private final Loading loading;
    private final List<Target> targets;
    private final String sql;

    private PostgresChange(Loading loading, List<Target> updated, List<Target> key) {
        this.loading = loading;
        targets = Stream.concat(updated.stream(), key.stream()).toList();
        String arrays = targets.stream().map(PostgresChange::arrayOf).collect(joining(", ", "unnest(", ")"))
                + IntStream.range(0, targets.size())
                        .mapToObj(at -> "c" + at)
                        .collect(joining(", ", " WITH ORDINALITY s(", ", n)"));
        String change = updated.isEmpty()
                ? "DELETE FROM " + loading.table.sql() + " t USING "
                : "UPDATE " + loading.table.sql() + " t SET " + pairs("%s = s.c%s", 0, updated.size(), ", ") + " FROM ";
        // For a plain =, the planner would rather hash the whole table for every batch than use its index.
        String sameKey = pairs("t.%s = ANY (ARRAY[s.c%s])", updated.size(), targets.size(), " AND ");
        sql = "WITH changed AS (" + change + arrays + " WHERE " + sameKey
                + " RETURNING s.n) SELECT n, count(*) FROM changed GROUP BY n";
    }

    static Optional<BulkChange> of(Loading loading, List<Target> updated, List<Target> key) throws SQLException {
        for (Target part : key) {
            if (!part.column().isOfType(EXACT_TYPES)
                    || (part.column().isOfType("numeric") && !part.type().isExactNumber())
                    || (part.type().isText() && loading.comparesLoosely(part.column()))) {
                return Optional.empty();
            }
        }
        List<String> contested = Sql.texts(loading.connection, CONTESTED_COLUMNS, loading.table.sql());
        boolean suits = updated.stream()
                        .map(Target::column)
                        .allMatch(column -> (column.isOfType(EXACT_TYPES) || column.isOfType("float4", "float8"))
                                && !contested.contains(column.name()))
                && !Sql.texts(loading.connection, ORDER_IS_FREE, loading.table.sql())
                        .isEmpty();
        return suits ? Optional.of(new PostgresChange(loading, updated, key)) : Optional.empty();
    }

    /** The type has no size, since a cast would cut a value where the column refuses it. */
    private static String arrayOf(Target target) {
        DbColumn column = target.column();
        return "?::" + (column.typeName().endsWith("serial") ? "int8" : column.typeName()) + "[]";
    }

    private String pairs(String form, int from, int to, String separator) {
        return IntStream.range(from, to)
                .mapToObj(at -> form.formatted(
                        loading.dialect.quote(targets.get(at).column().name()), at))
                .collect(joining(separator));
    }

    @Override
    public int[] run(Batch rows) throws SQLException {
        try (PreparedStatement statement = loading.connection.prepareStatement(sql)) {
            // A plan that was kept from when the table was small would read all of it for every batch.
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            for (int column = 0; column < targets.size(); column++) {
                Vector text = TextFormatter.of(targets.get(column).type()).format(rows.column(column));
                statement.setObject(column + 1, literalOf(text), Types.OTHER);
            }
            int[] counts = new int[rows.size()];
            try (ResultSet met = statement.executeQuery()) {
                while (met.next()) {
                    counts[met.getInt(1) - 1] = (int) Math.min(Integer.MAX_VALUE, met.getLong(2));
                }
            }
            return counts;
        }
    }

    private static String literalOf(Vector text) {
        byte[] out = new byte[Math.toIntExact(2 * text.byteCount() + (long) ",NULL".length() * text.size() + 1)];
        int end = 0;
        for (int row = 0; row < text.size(); row++) {
            out[end++] = (byte) (row == 0 ? '{' : ',');
            end = text.isNull(row) ? putNull(out, end) : putQuoted(text, row, out, end);
        }
        out[end++] = '}';
        return new String(out, 0, end, StandardCharsets.UTF_8);
    }

    private static int putNull(byte[] out, int start) {
        int end = start;
        for (char letter : "NULL".toCharArray()) {
            out[end++] = (byte) letter;
        }
        return end;
    }

    private static int putQuoted(Vector text, int row, byte[] out, int start) {
        byte[] bytes = text.bytes();
        int end = start;
        out[end++] = '"';
        for (int at = text.start(row), to = at + text.length(row); at < to; at++) {
            if (bytes[at] == '"' || bytes[at] == '\\') {
                out[end++] = '\\';
            }
            out[end++] = bytes[at];
        }
        out[end++] = '"';
        return end;
    }
}
