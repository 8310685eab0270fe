package dev.tributary.component.select;

import dev.tributary.data.Batch;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;

@Doc("Drops rows on purpose. They are still read, checked and counted.")
@Element("discard")
public record Discard(@Doc(Input.DOC) @Default(Input.ABOVE) Input input) implements Component {
    @Override
    public Node bind(ComponentBinder binder) {
        return Node.builder()
                .reading(binder.resolve(input))
                .runBy(context -> new Operator() {
                    @Override
                    public void accept(int input, Batch batch) {}
                })
                .distributed(Distribution.BY_ROW);
    }
}
