package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Coercion;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.Target;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs a destination's columns with its table's, by name, and brings their values to the table's types. */
final class Mapping {
    private final Loading loading;
    private final List<Pair> pairs = new ArrayList<>();
    private boolean overridesIdentity;

    /** One column. {@code source} is its index among the destination's columns. */
    record Pair(int source, Target target, boolean key, boolean inserted, ColumnFit fit) {
        /** An identity is never changed. */
        boolean updated() {
            return !key && !target.column().identity();
        }
    }

    Mapping(JdbcDestination destination, Schema schema, Loading loading) throws SQLException {
        this(
                destination.mode(),
                destination.mode().usesKey() ? destination.keyOf(schema) : List.of(),
                destination.keepIdentity(),
                schema,
                loading);
    }

    /** {@code key} has the indexes of the columns that find a row. */
    Mapping(
            JdbcDestination.Mode mode,
            List<Integer> key,
            @Nullable Boolean keepIdentity,
            Schema schema,
            Loading loading)
            throws SQLException {
        this.loading = loading;
        loading.requireTransactions();
        List<Integer> sources = mode == JdbcDestination.Mode.DELETE
                ? key
                : IntStream.range(0, schema.size()).boxed().toList();
        List<Target> targets = Mistake.mapAll(sources, source -> targetOf(schema.column(source)));
        for (int at = 0; at < sources.size(); at++) {
            int source = sources.get(at);
            Target target = targets.get(at);
            boolean inserted = mode.inserts() && isInserted(target.column(), keepIdentity);
            if (inserted || key.contains(source) || !target.column().identity()) {
                ColumnFit fit = new ColumnFit(source, schema.type(source), target, key.contains(source), loading);
                pairs.add(new Pair(source, target, key.contains(source), inserted, fit));
            }
        }
        if (mode.inserts()
                ? pairs.stream().noneMatch(Pair::inserted)
                : mode == JdbcDestination.Mode.UPDATE && pairs.stream().noneMatch(Pair::updated)) {
            throw new Mistake("it has no column to write but an identity. Add another.");
        }
    }

    private Target targetOf(Column input) {
        DbColumn column;
        try {
            column = loading.table().column(input.name());
        } catch (Mistake missing) {
            throw new Mistake(missing.getMessage() + " Rename it or leave it out with columns=\"...\".");
        }
        Type type = loading.typeToSend(column, input.type());
        if (!Coercion.isPossible(input.type(), type, loading.dialect())) {
            throw new Mistake(
                    "column \"" + input.name() + "\" is " + input.type().withArticle() + ", but " + loading.table()
                            + " has it as " + type.withArticle() + ". Convert it first.");
        }
        return new Target(column, type);
    }

    private boolean isInserted(DbColumn column, @Nullable Boolean keepIdentity) throws SQLException {
        if (!column.identity()) {
            return true;
        }
        if (keepIdentity != null && !keepIdentity) {
            return false;
        }
        overridesIdentity = overridesIdentity || !loading.acceptsValues(column);
        if (overridesIdentity && !loading.canOverrideIdentity()) {
            throw new Mistake(
                    "column \"" + column.name()
                            + "\" is an identity, which this database always numbers itself. Set keep-identity=\"false\" to take new values.");
        }
        if (overridesIdentity && keepIdentity == null) {
            throw new Mistake(
                    "column \"" + column.name() + "\" is an identity, which " + loading.table()
                            + " numbers itself. Set keep-identity=\"true\" to write the input's values, or \"false\" to take new ones.");
        }
        return true;
    }

    Loading loading() {
        return loading;
    }

    /** In the order of the columns that {@link #fit} gives. */
    List<Pair> pairs() {
        return pairs;
    }

    List<Pair> those(Predicate<Pair> test) {
        return pairs.stream().filter(test).toList();
    }

    int[] indexesOf(List<Pair> some) {
        return some.stream().mapToInt(pairs::indexOf).toArray();
    }

    static List<Target> targetsOf(List<Pair> some) {
        return some.stream().map(Pair::target).toList();
    }

    boolean overridesIdentity() {
        return overridesIdentity;
    }

    /** Every row, with a fault for each value that the table cannot hold as it is. */
    Batch fit(Batch rows, List<RowFault> faults) {
        Vector[] fitted = new Vector[pairs.size()];
        Arrays.setAll(fitted, at -> pairs.get(at).fit.apply(rows.column(pairs.get(at).source), faults));
        return new Batch(rows.size(), fitted);
    }
}
