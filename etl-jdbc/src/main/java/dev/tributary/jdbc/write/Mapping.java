package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.ValueLimit;
import dev.tributary.jdbc.dialect.WrittenColumns;
import dev.tributary.jdbc.write.JdbcDestination.Mode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs a destination's columns with its table's, by name, and brings their values to the table's types. */
final class Mapping {
    final Mode mode;
    final TableRules rules;

    /** In the order that {@link #fit} gives. */
    final WrittenColumns columns =
            new WrittenColumns(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    private final List<ColumnFit> fits = new ArrayList<>();
    private boolean overridesIdentity;

    /** {@code key} has the indexes of the columns that find a row. */
    Mapping(Mode mode, List<Integer> key, @Nullable Boolean keepIdentity, Schema schema, TableRules rules)
            throws SQLException {
        this.mode = mode;
        this.rules = rules;
        rules.requireTransactions();
        List<Integer> sources = mode == Mode.DELETE
                ? key
                : IntStream.range(0, schema.size()).boxed().toList();
        List<Target> targets = Mistake.mapAll(sources, source -> targetOf(schema.column(source)));
        for (int at = 0; at < sources.size(); at++) {
            int source = sources.get(at);
            add(source, schema.type(source), targets.get(at), key.contains(source), keepIdentity);
        }
        if (mode != Mode.DELETE && (mode.inserts() ? columns.inserted() : columns.updated()).isEmpty()) {
            throw new Mistake("it has no column to write but an identity. Add another.");
        }
    }

    /** For rows that are inserted as they come, identities too, in {@code into}. They are fitted to {@code model}. */
    Mapping(List<TableSink.Inlet> inlets, TableRules model, TableRules into) throws SQLException {
        mode = Mode.APPEND;
        rules = into;
        for (TableSink.Inlet inlet : inlets) {
            ValueLimit verbatim = inlet.verbatim();
            DbColumn column = inlet.column();
            Target target = new Target(column, verbatim == null ? model.typeToSend(column, inlet.type()) : Type.STRING);
            List<ValueLimit> limits = verbatim == null ? model.limits(column, target.type()) : List.of(verbatim);
            if (column.identity()) {
                takesInputValues(column, true);
            }
            columns.all().add(target);
            columns.inserted().add(target);
            fits.add(new ColumnFit(fits.size(), inlet.type(), target, false, limits, model));
        }
    }

    private void add(int source, Type from, Target target, boolean isKey, @Nullable Boolean keepIdentity)
            throws SQLException {
        boolean isIdentity = target.column().identity();
        if (mode.inserts() && (!isIdentity || takesInputValues(target.column(), keepIdentity))) {
            columns.inserted().add(target);
        } else if (isIdentity && !isKey) {
            return;
        }
        columns.all().add(target);
        fits.add(new ColumnFit(source, from, target, isKey, rules.limits(target.column(), target.type()), rules));
        if (isKey) {
            columns.key().add(target);
        } else if (!isIdentity) {
            columns.updated().add(target);
        }
    }

    private Target targetOf(Column input) {
        DbColumn column;
        try {
            column = rules.table.column(input.name());
        } catch (Mistake missing) {
            throw new Mistake(missing.getMessage() + " Rename it or leave it out with columns=\"...\".");
        }
        Type type = rules.typeToSend(column, input.type());
        if (!rules.dialect.canConvert(input.type(), type)) {
            throw new Mistake(
                    "column \"" + input.name() + "\" is " + input.type().withArticle() + ", but " + rules.table
                            + " has it as " + type.withArticle() + ". Convert it first.");
        }
        return new Target(column, type);
    }

    private boolean takesInputValues(DbColumn identity, @Nullable Boolean keepIdentity) throws SQLException {
        if (Boolean.FALSE.equals(keepIdentity)) {
            return false;
        }
        overridesIdentity = overridesIdentity || !rules.acceptsValues(identity);
        String which = "column \"" + identity.name() + "\" is an identity, which ";
        if (overridesIdentity && rules.overridingClause() == null) {
            throw new Mistake(
                    which + "this database always numbers itself. Set keep-identity=\"false\" to take new values.");
        }
        if (overridesIdentity && keepIdentity == null) {
            throw new Mistake(
                    which + rules.table
                            + " numbers itself. Set keep-identity=\"true\" to write the input's values, or \"false\" to take new ones.");
        }
        return true;
    }

    boolean overridesIdentity() {
        return overridesIdentity;
    }

    /** Every row, with a fault for each value that the table cannot hold as it is. */
    Batch fit(Batch rows, List<RowFault> faults) {
        Vector[] fitted = new Vector[fits.size()];
        Arrays.setAll(fitted, at -> fits.get(at).apply(rows, faults));
        return new Batch(rows.size(), fitted);
    }
}
