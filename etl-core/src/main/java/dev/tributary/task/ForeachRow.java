package dev.tributary.task;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.Bookmark;
import dev.tributary.binding.DataFaults;
import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.FlowBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.driver.Driver;
import dev.tributary.driver.RunSession;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Component;
import dev.tributary.plan.ListLexer;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Scope;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.spill.Spool;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import dev.tributary.task.control.Container;
import dev.tributary.task.control.Passes;
import dev.tributary.task.control.TaskList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Runs its tasks for each row of a data flow. All the rows are read before the first pass.")
@Element("foreach-row")
public record ForeachRow(
        @Doc("Declares a variable for each column: `${row.Id}`, or `:row.Id` in SQL, with the column's type.") @Fixed
        String variable,

        @Doc("Declared variables to set from each row's columns, in order. `_` passes over a column.") @Fixed @Nullable
        String into,

        @Doc("The components whose last gives the rows.") Rows rows,
        @Group TaskList body)
        implements Container {
    private static final String PASSED_OVER = "_";

    @Element("rows")
    public record Rows(List<Declaration<Component>> components) {
        public Rows {
            if (components.isEmpty()) {
                throw new Mistake("it is empty. Add a source.");
            }
        }
    }

    @Override
    public Action bindControl(ElementBinder binder) {
        binder.outline().markConditional();
        RowLoop loop = new RowLoop(binder.scope());
        List<Step> steps = FlowBinder.bindInto(rows.components, binder.pinned(), loop::reading);
        Schema schema = binder.require(loop.schema);
        schema.columns().forEach(column -> Container.declare(nameOf(column), column.type(), binder));
        List<String> targets = into == null ? List.of() : ListLexer.names(into);
        if (targets.size() > schema.size()) {
            DataFaults.readerOf(rows.components, binder)
                    .error(Mistake.aboutColumns("into has " + Wording.count(targets.size(), "variable") + " for "
                            + Wording.count(schema.size(), "column") + ". Remove some."));
        }
        Mistake.mapAll(
                targets.stream().filter(target -> !target.equals(PASSED_OVER)).toList(), binder.scope()::typeToAssign);
        loop.targets = targets;
        Passes passes = body.bind(binder);
        DataFaults.blameForMissingVariables(variable, rows.components, binder);
        return passes.repeating(session -> {
            // The rows stay while the tasks use the memory budget, so they take only a little before they spill.
            loop.kept = new Spool(
                    schema.types(),
                    RunSession.of(session).newResources(session.limits().dividedBy(16)));
            try {
                Dataflow.run(new Driver(steps, session, binder.begin()), binder, session);
            } catch (RuntimeException | Error failure) {
                loop.close();
                throw failure;
            }
            return loop;
        });
    }

    /** Keeps the rows at the end of the flow, and then gives a pass for each. */
    private final class RowLoop implements Bookmark.Loop {
        private final VariableScope scope;
        private List<String> targets = List.of();
        private @Nullable Schema schema;
        private @Nullable Spool kept;
        private @Nullable Batch batch;
        private int row;

        RowLoop(VariableScope scope) {
            this.scope = scope;
        }

        Node reading(Port last) {
            schema = last.schema();
            return Node.builder().reading(last).runBy(context -> new Operator() {
                @Override
                public void accept(int input, Batch rows) {
                    requireNonNull(kept).add(rows);
                }
            });
        }

        @Override
        public @Nullable String next(Session session) {
            for (; batch == null || row == batch.size(); row = 0) {
                batch = requireNonNull(kept).poll();
                if (batch == null) {
                    return null;
                }
            }
            String pass = set(requireNonNull(schema), batch);
            row++;
            return pass;
        }

        /** Returns the row's first value, which is usually its key. */
        private String set(Schema columns, Batch rows) {
            for (int index = 0; index < columns.size(); index++) {
                Column column = columns.column(index);
                Vector values = rows.column(index);
                String text = values.isNull(row)
                        ? null
                        : TextFormatter.of(column.type()).toString(values, row);
                scope.put(nameOf(column), Scope.Variable.literal(column.type(), text));
                if (index < targets.size() && !targets.get(index).equals(PASSED_OVER)) {
                    assign(targets.get(index), text, scope);
                }
            }
            String name = columns.column(0).name();
            Expanded first = scope.variable(nameOf(columns.column(0))).text();
            if (first == null) {
                return name + " is NULL";
            }
            return name + " is " + (Secrets.seemsToBeOne(name, first.text()) ? "***" : Wording.quoted(first.text()));
        }

        @Override
        public void close() {
            requireNonNull(kept).close();
            batch = null;
        }
    }

    private static void assign(String name, @Nullable String text, VariableScope scope) {
        try {
            scope.assign(
                    name, text == null ? null : new TextParser(scope.typeToAssign(name), TextStyle.PLAIN).read(text));
            scope.makeLiteral(name);
        } catch (BadValue unfit) {
            throw RunFailure.data(
                    null,
                    "variable \"" + name + "\": " + unfit.about(String.valueOf(text))
                            + ". Give it a type that holds the column.");
        }
    }

    private String nameOf(Column column) {
        return variable + "." + column.name().replaceAll("[^\\p{L}\\p{N}_.-]", "_");
    }
}
