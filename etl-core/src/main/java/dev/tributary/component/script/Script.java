package dev.tributary.component.script;

import dev.tributary.binding.script.ScriptHost;
import dev.tributary.binding.script.ScriptOptions;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.script.RowScript;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

@Doc("Passes rows through a Java class of the project's. Its columns are declared here, so validation needs no class.")
@Element("script")
public record Script(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Group ScriptOptions script,

        @Doc("The input's columns that each added row keeps, or `none`. The script can read them all.")
        @Default(Columns.ALL)
        Kept columns,

        @Doc("The columns that the script sets.") List<Declared> declared,
        @Group ErrorOptions errors)
        implements Component {
    @Fixed
    public record Kept(Columns columns) {
        public static Kept parse(String text) {
            return new Kept(text.strip().equals("none") ? new Columns(List.of()) : Columns.parse(text));
        }
    }

    @Element("column")
    public record Declared(
            @Doc("Its name. A kept column with that name is replaced.") @Fixed
            String name,

            @Doc("Its type.") @Fixed @Default("string") Type type,

            @Doc("Whether NULL is a row error.") @Default("false")
            boolean required) {}

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        script.check(RowScript.class, binder);
        Projection kept = columns.columns.resolve(rows.schema());
        Schema own = new Schema(declared.stream()
                .map(column -> new Column(column.name, column.type, column.required))
                .toList());
        List<Column> all = new ArrayList<>(kept.schema().columns());
        List<Integer> sources =
                new ArrayList<>(IntStream.range(0, all.size()).boxed().toList());
        for (int column = 0; column < own.size(); column++) {
            int replaced = kept.schema().find(own.column(column).name());
            if (replaced < 0) {
                all.add(own.column(column));
                sources.add(kept.schema().size() + column);
            } else {
                all.set(replaced, own.column(column));
                sources.set(replaced, kept.schema().size() + column);
            }
        }
        if (all.isEmpty()) {
            throw new Mistake("its rows would have no columns. Declare a <column>, or keep one.");
        }
        Projection arranged = new Projection(sources, new Schema(all));
        Node.Builder node =
                Node.builder().reading(rows).producing(arranged.schema(), arranged.keep(kept.keep(rows.ordering())));
        return errors.addOutput(node, rows.schema(), rows.ordering())
                .runBy(context -> new ScriptOperator(
                        new ScriptHost(script, binder),
                        rows.schema(),
                        new AddedRows(kept, own, arranged, errors, context)));
    }
}
