package dev.tributary.task;

import dev.tributary.plan.Binder;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;

@Doc("Runs its tasks in order, as one task.")
@Element("sequence")
public record Sequence(@Group TaskList body) implements Container {
    @Override
    public Action bind(Binder binder) {
        return body.bind(binder).once();
    }
}
