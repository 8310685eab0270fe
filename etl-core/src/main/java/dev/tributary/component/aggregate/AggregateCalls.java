package dev.tributary.component.aggregate;

import dev.tributary.component.aggregate.group.Grouping;
import dev.tributary.component.aggregate.group.Measure;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ListLexer;
import dev.tributary.plan.Port;
import dev.tributary.plan.SortKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates that some formulas call. Input rows become keys and arguments, those are totalled into keys and
 * measures, and the formulas read the measures as columns. What is written twice is computed once.
 */
public final class AggregateCalls {
    private final Port rows;
    private final ExpressionOptions options;
    private final Ordering inputKeys;
    private final Map<String, Argument> arguments = new LinkedHashMap<>();
    private final Map<String, Measure> measures = new LinkedHashMap<>();
    private final List<Column> owners = new ArrayList<>();

    /** {@code column} follows the keys; {@code owner} is the first formula to use it. */
    private record Argument(Expression expression, int column, int owner) {}

    public AggregateCalls(Port rows, @Nullable SortKeys groupBy, ExpressionOptions options) {
        this.rows = rows;
        this.options = options;
        inputKeys = groupBy == null ? Ordering.NONE : groupBy.resolve(rows.schema(), options.collation());
    }

    /** Takes on a formula's aggregates, and returns what to bind over {@link #schema}. */
    public Formula add(String name, Formula formula, Binder binder) {
        if (new Schema(owners).find(name) >= 0) {
            throw new Mistake("it is computed twice. Rename or remove one.");
        }
        owners.add(new Column(name, Type.STRING));
        formula.requireKnownAggregates(binder.environment().extensions());
        List<Measure> called = Mistake.mapAll(
                formula.aggregates(), call -> measures.computeIfAbsent(call.text(), text -> measure(call, binder)));
        Schema totals = schema();
        List<Measure> all = List.copyOf(measures.values());
        Formula overTotals = formula.overTotals(called.stream()
                .map(measure -> totals.column(keyCount() + all.indexOf(measure)).name())
                .toList());
        for (int column : overTotals.columnsIn(rows.schema())) {
            String loose = rows.schema().column(column).name();
            if (totals.find(loose) < 0) {
                throw new Mistake("a group has many values of " + loose
                        + ". Add it to group-by, or write an aggregate such as max(" + ListLexer.quote(loose) + ").");
            }
        }
        return overTotals;
    }

    /** The indexes of the keys among the input's columns. */
    int[] keyColumns() {
        return inputKeys.columns();
    }

    /** The keys, and then each measure under the text of its call. */
    public Schema schema() {
        Schema schema = keys();
        for (Measure measure : measures.values()) {
            Column total = new Column(measure.label(), measure.resultType(), measure.kind() == Measure.Kind.COUNT);
            schema = plus(schema, total.rounded(isRounded(measure)));
        }
        return schema;
    }

    private boolean isRounded(Measure measure) {
        return measure.kind() == Measure.Kind.AVG
                || arguments.values().stream()
                        .anyMatch(argument -> argument.column == measure.argument() && argument.expression.isRounded());
    }

    Schema keys() {
        return new Schema(rows.schema().columnsAt(inputKeys.columns()).stream()
                .map(Column::copy)
                .toList());
    }

    /** That of the groups. */
    Ordering order() {
        return inputKeys.through(Arrays.stream(inputKeys.columns()).boxed().toList()::indexOf);
    }

    /** Whether {@link #evaluate} may find a fault. */
    boolean mayFail() {
        return arguments.values().stream().anyMatch(argument -> argument.expression.mayFail());
    }

    /** The columns that the faults of {@link #evaluate} refer to. */
    Schema owners() {
        return new Schema(owners);
    }

    /** The keys and arguments of each row, or null if they are to be taken fewer at a time. Safe for any thread. */
    @Nullable
    Batch evaluate(Batch input, List<RowFault> faults) {
        Vector[] values = new Vector[keyCount() + arguments.size()];
        for (int key = 0; key < keyCount(); key++) {
            values[key] = input.column(inputKeys.keys().get(key).column());
        }
        for (Argument argument : arguments.values()) {
            Vector value = argument.expression.evaluateIfSmall(input, argument.owner, faults);
            if (value == null) {
                return null;
            }
            values[argument.column] = value;
        }
        return new Batch(input.size(), values);
    }

    Grouping grouping() {
        Schema schema = keys();
        for (Argument argument : arguments.values()) {
            schema = plus(schema, new Column("argument" + argument.column, argument.expression.type()));
        }
        return new Grouping(schema, order(), List.copyOf(measures.values()));
    }

    /** How many of the first keys the input is in order of. */
    int orderedKeys() {
        int differs = Arrays.mismatch(
                rows.ordering().keys().toArray(), inputKeys.keys().toArray());
        return differs < 0 ? keyCount() : differs;
    }

    private int keyCount() {
        return inputKeys.keys().size();
    }

    private Measure measure(Formula.AggregateCall call, Binder binder) {
        Measure.Kind kind = Measure.Kind.valueOf(call.function().toUpperCase(Locale.ROOT));
        Formula written = call.argument();
        if (written == null) {
            return new Measure(call.text(), kind, false, Measure.ROWS, Type.BOOLEAN, options.collation());
        }
        Argument argument = arguments.computeIfAbsent(
                written.toString(),
                text -> new Argument(
                        written.bind(options.over(rows.schema(), binder)),
                        keyCount() + arguments.size(),
                        owners.size() - 1));
        boolean distinct = call.distinct() && kind != Measure.Kind.MIN && kind != Measure.Kind.MAX;
        return new Measure(
                call.text(), kind, distinct, argument.column, argument.expression.type(), options.collation());
    }

    /** Two texts may differ only in letter case, which names may not. */
    private static Schema plus(Schema schema, Column column) {
        return schema.find(column.name()) < 0
                ? schema.plus(List.of(column))
                : plus(schema, column.named(column.name() + " "));
    }
}
