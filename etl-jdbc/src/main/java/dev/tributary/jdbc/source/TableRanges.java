package dev.tributary.jdbc.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.transactions.FlowReader;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.plan.Splits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Cuts a table into ranges of the first column of its primary key, which is an integer. Tasks count the rows of each
 * range, which gives every row its number and shows where the keys are dense enough to be cut again.
 */
record TableRanges(Scan scan, List<String> key) implements Splits<TableRanges.KeyRange, TableRanges.KeyRange> {
    private static final int BYTES_OF_A_VALUE = 16;
    /** Roughly. Each may be read at the same time, on a connection of its own, and servers allow only so many. */
    private static final int MOST_RANGES = 24;

    /** The rows of a table whose key is from {@code least} to {@code most}: how many there are, and how many come before. */
    record KeyRange(long least, long most, long rows, long rowsBefore) implements Serializable {}

    /** The quoted columns of the primary key; none unless it begins with an integer. */
    static List<String> keyOf(Relation relation, Connection connection) throws SQLException {
        JdbcDialect dialect = relation.dialect();
        Table table = requireNonNull(relation.table()).require(connection, dialect);
        String schema = table.home().schema() == null
                ? connection.getSchema()
                : table.home().schema();
        Map<Integer, String> byPlace = new TreeMap<>();
        ResultSet found =
                connection.getMetaData().getPrimaryKeys(table.home().catalogOn(connection), schema, table.name());
        Sql.list(found, row -> byPlace.putIfAbsent(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME")) == null);
        List<String> names = List.copyOf(byPlace.values());
        return !names.isEmpty() && dialect.isInteger(table.column(names.get(0)))
                ? names.stream().map(dialect::quote).toList()
                : List.of();
    }

    @Override
    public List<KeyRange> find(LongUnaryOperator bytesOfEach, UnaryOperator<List<KeyRange>> surveys) {
        List<KeyRange> ranges = List.of(survey(new KeyRange(Long.MIN_VALUE, Long.MAX_VALUE, 0, 0)));
        long rowBytes = (long) BYTES_OF_A_VALUE * scan.plan().columns().size();
        long rows = Math.max(1, bytesOfEach.applyAsLong(ranges.get(0).rows() * rowBytes) / rowBytes);
        rows = Math.max(rows, ranges.get(0).rows() / MOST_RANGES);
        List<KeyRange> fine = new ArrayList<>();
        while (!ranges.isEmpty()) {
            List<KeyRange> cut = new ArrayList<>();
            for (KeyRange range : ranges) {
                if (range.rows() > rows + rows / 2 && range.least() < range.most()) {
                    cut.addAll(cut(range, (range.rows() + rows - 1) / rows));
                } else if (range.rows() > 0) {
                    fine.add(range);
                }
            }
            ranges = cut.isEmpty() ? cut : surveys.apply(cut);
        }
        fine.sort(Comparator.comparingLong(KeyRange::least));
        return joined(fine, rows + rows / 2);
    }

    /** Each cut of uneven keys leaves many ranges of a few rows. Every key ends up in one, even a key that is added later. */
    private static List<KeyRange> joined(List<KeyRange> sorted, long mostRows) {
        List<KeyRange> joined = new ArrayList<>();
        KeyRange open = new KeyRange(Long.MIN_VALUE, Long.MIN_VALUE, 0, 0);
        for (KeyRange next : sorted) {
            if (open.rows > 0 && open.rows + next.rows > mostRows) {
                joined.add(open);
                open = new KeyRange(open.most + 1, next.most, next.rows, open.rowsBefore + open.rows);
            } else {
                open = new KeyRange(open.least, next.most, open.rows + next.rows, open.rowsBefore);
            }
        }
        joined.add(new KeyRange(open.least, Long.MAX_VALUE, open.rows, open.rowsBefore));
        return joined;
    }

    private static List<KeyRange> cut(KeyRange range, long pieces) {
        BigInteger least = BigInteger.valueOf(range.least());
        BigInteger keys = BigInteger.valueOf(range.most()).subtract(least).add(BigInteger.ONE);
        BigInteger count = keys.min(BigInteger.valueOf(pieces));
        List<KeyRange> cut = new ArrayList<>();
        long from = range.least();
        for (long piece = 1; piece <= count.longValue(); piece++) {
            long to = least.add(keys.multiply(BigInteger.valueOf(piece)).divide(count))
                    .subtract(BigInteger.ONE)
                    .longValueExact();
            cut.add(new KeyRange(from, to, 0, 0));
            from = to + 1;
        }
        return cut;
    }

    /** Narrows the range to the keys that are there. Rows are summed, since SQL Server's COUNT overflows at two billion. */
    @Override
    public KeyRange survey(KeyRange range) {
        Relation relation = scan.relation();
        String select = "SELECT MIN(" + key.get(0) + "), MAX(" + key.get(0) + "), SUM(CAST(1 AS DECIMAL(19))) FROM ";
        Sql.Call<ResultSet, KeyRange> found = row -> new KeyRange(row.getLong(1), row.getLong(2), row.getLong(3), 0);
        return relation.database().call("read " + relation, () -> {
            try (Lease lease = relation.database().lease()) {
                String sql = select + relation.from(lease.connection()) + where(range);
                return Sql.list(lease.connection(), sql, found).get(0);
            }
        });
    }

    private String where(KeyRange range) {
        return " WHERE " + key.get(0) + " BETWEEN " + range.least() + " AND " + range.most();
    }

    /** In the key's order, so that a task that is run again reads the same. */
    @Override
    public Operator read(KeyRange range, OperatorContext context) {
        String clauses = where(range) + " ORDER BY " + String.join(", ", key);
        Scan part = new Scan(scan.relation(), scan.origin(), scan.plan(), scan.order(), clauses, range.rowsBefore());
        return new JdbcSourceOperator(part, null, scan.plan().outputTo(context), context);
    }

    @Override
    public Runnable holdUpWriters(OperatorContext context) {
        return new FlowReader(scan.relation(), context)::close;
    }
}
