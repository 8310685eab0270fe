package dev.tributary.component.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Lease;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Splits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Cuts a table into ranges of the first column of its primary key, which is an integer. Tasks count the rows of each
 * range, which gives every row its number and shows where the keys are dense enough to be cut again.
 */
final class TableRanges implements Splits<KeyRange, KeyRange> {
    private static final int BYTES_OF_A_VALUE = 16;
    /** Roughly. Each may be read at the same time, on a connection of its own, and servers allow only so many. */
    private static final int MOST_RANGES = 24;

    private final Relation relation;
    private final List<String> key;
    private final int columns;
    private final BiFunction<OperatorContext, JdbcSourceOperator.Part, Operator> reader;

    TableRanges(
            Relation relation,
            List<String> key,
            int columns,
            BiFunction<OperatorContext, JdbcSourceOperator.Part, Operator> reader) {
        this.relation = relation;
        this.key = key;
        this.columns = columns;
        this.reader = reader;
    }

    /** The quoted columns of the primary key; none unless it begins with an integer. */
    static List<String> keyOf(Relation relation, Connection connection) throws SQLException {
        Dialect dialect = relation.database().dialect();
        Table table = requireNonNull(relation.table()).require(connection, dialect);
        String schema = table.home().schema() == null
                ? connection.getSchema()
                : table.home().schema();
        TreeMap<Integer, String> names = new TreeMap<>();
        try (ResultSet found =
                connection.getMetaData().getPrimaryKeys(table.home().catalogOn(connection), schema, table.name())) {
            while (found.next()) {
                names.put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
            }
        }
        return names.isEmpty()
                        || !List.of(Type.INT32, Type.INT64)
                                .contains(dialect.typeOf(
                                        table.column(names.firstEntry().getValue())))
                ? List.of()
                : names.values().stream().map(dialect::quote).toList();
    }

    @Override
    public List<KeyRange> find(LongUnaryOperator bytesOfEach, UnaryOperator<List<KeyRange>> surveys) {
        List<KeyRange> ranges = List.of(survey(new KeyRange(Long.MIN_VALUE, Long.MAX_VALUE, 0, 0)));
        long rowBytes = (long) BYTES_OF_A_VALUE * columns;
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
        return withoutGaps(joined(fine, rows + rows / 2));
    }

    /** Each cut of uneven keys leaves many ranges of a few rows. */
    private static List<KeyRange> joined(List<KeyRange> sorted, long mostRows) {
        List<KeyRange> joined = new ArrayList<>();
        for (KeyRange next : sorted) {
            int last = joined.size() - 1;
            if (last >= 0 && joined.get(last).rows() + next.rows() <= mostRows) {
                KeyRange before = joined.get(last);
                joined.set(last, new KeyRange(before.least(), next.most(), before.rows() + next.rows(), 0));
            } else {
                joined.add(next);
            }
        }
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

    /** Every key is in one range, even a key that is added after the survey. */
    private static List<KeyRange> withoutGaps(List<KeyRange> found) {
        List<KeyRange> ranges = new ArrayList<>();
        long from = Long.MIN_VALUE;
        long before = 0;
        for (KeyRange range : found.subList(0, Math.max(0, found.size() - 1))) {
            ranges.add(new KeyRange(from, range.most(), range.rows(), before));
            from = range.most() + 1;
            before += range.rows();
        }
        ranges.add(new KeyRange(
                from,
                Long.MAX_VALUE,
                found.isEmpty() ? 0 : found.get(found.size() - 1).rows(),
                before));
        return ranges;
    }

    /** Narrows the range to the keys that are there. Rows are summed, since SQL Server's COUNT overflows at two billion. */
    @Override
    public KeyRange survey(KeyRange range) {
        String first = key.get(0);
        try (Lease lease = relation.database().lease();
                PreparedStatement statement = lease.connection()
                        .prepareStatement(
                                "SELECT MIN(" + first + "), MAX(" + first + "), SUM(CAST(1 AS DECIMAL(19))) FROM "
                                        + relation.from(lease.connection()) + where(range));
                ResultSet found = statement.executeQuery()) {
            found.next();
            return new KeyRange(found.getLong(1), found.getLong(2), found.getLong(3), 0);
        } catch (SQLException failure) {
            throw relation.database().failure("read " + relation, failure);
        } catch (Mistake changedSinceBinding) {
            throw RunFailure.other(String.join(" ", changedSinceBinding.messages()));
        }
    }

    private String where(KeyRange range) {
        return " WHERE " + key.get(0) + " BETWEEN " + range.least() + " AND " + range.most();
    }

    /** In the key's order, so that a task that is run again reads the same. */
    @Override
    public Operator read(KeyRange range, OperatorContext context) {
        return reader.apply(
                context,
                new JdbcSourceOperator.Part(where(range) + " ORDER BY " + String.join(", ", key), range.rowsBefore()));
    }

    @Override
    public Runnable holdUpWriters(OperatorContext context) {
        return FlowConnection.of(relation.database(), context).read(relation, context)::close;
    }
}
