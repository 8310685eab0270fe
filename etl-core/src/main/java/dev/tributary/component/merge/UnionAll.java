package dev.tributary.component.merge;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.element.Inputs;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.util.List;

@Doc("Gives the rows of each input in turn.")
@Element("union-all")
public record UnionAll(
        @Doc("The outputs to read, one after another.") Inputs inputs) implements Component {
    @Override
    public Node bind(ComponentBinder binder) {
        List<Port> ports = inputs.all().stream().map(binder::resolve).toList();
        UnitedColumns columns = new UnitedColumns(ports);
        Node.Builder node = Node.builder();
        ports.forEach(node::pulling);
        return node.producing(columns.schema(), ports.size() == 1 ? ports.get(0).ordering() : Ordering.NONE)
                .runBy(context -> new Operator() {
                    private int input;

                    @Override
                    public boolean advance() {
                        Batch batch = context.pull(input);
                        if (batch == null) {
                            return ++input < ports.size();
                        }
                        context.emit(0, columns.conform(input, batch));
                        return true;
                    }
                })
                .distributed(new Distribution.InTurn());
    }
}
