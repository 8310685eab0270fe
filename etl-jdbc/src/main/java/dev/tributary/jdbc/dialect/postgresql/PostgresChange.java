package dev.tributary.jdbc.dialect.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.BulkChange;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.WrittenColumns;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.StringJoiner;
import org.postgresql.PGStatement;

/** Joins the table to an array for each column. */
final class PostgresChange implements BulkChange {
    /**
     * Finds the table if the order of its changes cannot matter. It does for triggers and rules, for references to
     * itself, and for an index that refuses a value which another row has yet to give up.
     */
    private static final String ORDER_IS_FREE = """
            SELECT 1 FROM pg_class c WHERE oid = :qualified::regclass AND relkind = 'r'
              AND NOT (relhassubclass OR relhasrules OR relrowsecurity)
              AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = c.oid)""";

    private static final String CONTESTED_COLUMNS = """
            SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid
            WHERE indrelid = :qualified::regclass AND (indisunique OR indisexclusion)
              AND (attnum = ANY (indkey) OR indexprs IS NOT NULL OR indpred IS NOT NULL
                OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey) AND attgenerated <> ''))""";

    private static final String EXACT_TYPES =
            "bool|int[248]|(small|big)?serial|numeric|date|time|timestamp(tz)?|uuid|text|varchar|bpchar";

    private static final byte[] NULL = "NULL".getBytes(UTF_8);

    private final TableRules rules;
    private final List<Target> targets;
    private final String sql;

    PostgresChange(TableRules rules, WrittenColumns columns) {
        this.rules = rules;
        targets = columns.updatedThenKey();
        StringJoiner arrays = new StringJoiner(", ", "unnest(", ")");
        StringJoiner names = new StringJoiner(", ", " WITH ORDINALITY s(", ", n)");
        StringJoiner changes = new StringJoiner(", ", "UPDATE " + rules.table.sql() + " t SET ", " FROM ")
                .setEmptyValue("DELETE FROM " + rules.table.sql() + " t USING ");
        StringJoiner sameKey = new StringJoiner(" AND ", " WHERE ", "");
        for (int at = 0; at < targets.size(); at++) {
            // The type has no size, since a cast would cut a value where the column refuses it.
            String type = targets.get(at).column().typeName();
            arrays.add("?::" + (type.endsWith("serial") ? "int8" : type) + "[]");
            names.add("c" + at);
            if (at < columns.updated().size()) {
                changes.add(rules.quote(targets.get(at)) + " = s.c" + at);
            } else {
                // For a plain =, the planner would rather hash the whole table for every batch than use its index.
                sameKey.add("t." + rules.quote(targets.get(at)) + " = ANY (ARRAY[s.c" + at + "])");
            }
        }
        sql = "WITH changed AS (" + changes + arrays + names + sameKey
                + " RETURNING s.n) SELECT n, count(*) FROM changed GROUP BY n";
    }

    static boolean suits(TableRules rules, WrittenColumns columns) throws SQLException {
        for (Target part : columns.key()) {
            if (!part.column().typeName().matches(EXACT_TYPES)
                    || (part.column().isOfType("numeric") && !part.type().isExactNumber())
                    || (part.type().isText() && rules.comparesLoosely(part.column()))) {
                return false;
            }
        }
        List<String> contested = rules.ask(CONTESTED_COLUMNS, null, row -> row.getString(1));
        return columns.updated().stream()
                        .map(Target::column)
                        .allMatch(column -> column.typeName().matches(EXACT_TYPES + "|float[48]")
                                && !contested.contains(column.name()))
                && rules.first(ORDER_IS_FREE, null).isPresent();
    }

    @Override
    public int[] run(Batch rows) throws SQLException {
        try (PreparedStatement statement = rules.connection.prepareStatement(sql)) {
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
            if (text.isNull(row)) {
                System.arraycopy(NULL, 0, out, end, NULL.length);
                end += NULL.length;
            } else {
                end = putQuoted(text, row, out, end);
            }
        }
        out[end++] = '}';
        return new String(out, 0, end, UTF_8);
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
