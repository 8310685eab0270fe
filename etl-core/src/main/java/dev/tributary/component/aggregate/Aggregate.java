package dev.tributary.component.aggregate;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import dev.tributary.lineage.Influence;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.SortKeys;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Doc("Gives one row for each group, in key order.")
@Element("aggregate")
public record Aggregate(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,

        @Doc("The keys, each perhaps followed by `desc`. Without them there is one group.") @Nullable
        SortKeys groupBy,

        @Group ExpressionOptions options,
        @Group ErrorOptions errors,
        @Doc("The columns to compute for each group.") List<Total> columns)
        implements Component {

    @Doc("An output column.")
    @Element("column")
    public record Total(
            Position position,
            @Doc("Its name.") @Fixed String name,

            @Doc("The type to convert the result to, as `cast` does. By default, the expression's own.")
            @Fixed
            @Nullable
            Type type,

            @Doc("An expression over aggregates and keys, such as `sum(amount)`.") @Body
            String expression) {

        public Total {
            if (name.isBlank()) {
                throw new Mistake("its name is empty. Give it one.");
            }
        }
    }

    public Aggregate {
        if (groupBy == null && columns.isEmpty()) {
            throw new Mistake("it computes nothing. Add group-by, or <column name=\"rows\">count(*)</column>.");
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        AggregateCalls calls = new AggregateCalls(rows, groupBy, options);
        List<Expression> expressions = new ArrayList<>();
        List<Column> computed = new ArrayList<>();
        for (Total column : columns) {
            Binder own = binder.at(column.position, "column", column.name);
            Expression expression = own.attempt(() -> bind(column, calls, own));
            if (expression != null) {
                expressions.add(expression);
                boolean required = !expression.mayBeNull() && errors.onError() != ErrorOptions.OnError.IGNORE;
                int[] reads = Formula.parse(column.expression).columnsIn(rows.schema());
                computed.add(new Column(column.name, expression.type(), required)
                        .rounded(expression.isRounded())
                        .computedFrom(rows.schema().columnsAt(reads), column.expression.strip()));
            }
        }
        Schema output = calls.keys().plus(binder.require(computed.size() == columns.size() ? computed : null));
        Node.Builder node = Node.builder()
                .reading(rows)
                .influencedBy(Influence.GROUP_BY, rows, calls.keyColumns())
                .producing(output, calls.order());
        return new AggregateOperator.Plan(
                        calls,
                        errors,
                        false,
                        context -> emitter(context, calls.order().columns(), expressions, output))
                .run(errors.addOutput(node, rows.schema(), rows.ordering()), binder);
    }

    private Expression bind(Total column, AggregateCalls calls, Binder binder) {
        Formula formula = calls.add(column.name, Formula.parse(column.expression), binder);
        Context context = options.over(calls.schema(), binder);
        return column.type == null ? formula.bind(context) : formula.bindAs(column.type, context);
    }

    /** Computes the columns from the measures of each group, and emits them after the keys. */
    private Consumer<Batch> emitter(OperatorContext context, int[] keys, List<Expression> expressions, Schema output) {
        GroupOrigin origin = new GroupOrigin(context, "an aggregate", output.columnsAt(keys));
        return groups -> {
            List<RowFault> faults = new ArrayList<>();
            Vector[] values = new Vector[expressions.size()];
            Arrays.setAll(values, index -> expressions.get(index).evaluate(groups, keys.length + index, faults));
            if (!faults.isEmpty()) {
                if (errors.onError() != ErrorOptions.OnError.IGNORE) {
                    throw failure(
                            Collections.min(faults, Comparator.comparingInt(RowFault::row)), groups, keys, output);
                }
                context.count("bad totals made NULL", faults.size());
            }
            context.emit(0, origin.mark(groups.select(keys).plus(new Batch(groups.size(), values))));
        };
    }

    /** No one input row is to blame, so there is nothing to redirect. */
    private static RunFailure failure(RowFault fault, Batch groups, int[] keys, Schema output) {
        String group = keys.length == 0 ? "" : " for " + TextFormatter.describe(output, keys, groups, fault.row());
        return RunFailure.data(
                null,
                "column \"" + output.column(fault.column()).name() + "\"" + group + ": " + fault.message()
                        + ". Correct the expression or its type, or set on-error=\"ignore\" to give NULL.");
    }
}
