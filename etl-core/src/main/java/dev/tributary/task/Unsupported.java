package dev.tributary.task;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.element.Inputs;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Node;
import dev.tributary.plan.Task;
import dev.tributary.spec.Body;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import org.jspecify.annotations.Nullable;

@Doc("Holds the place of work that is still to be written, so that a package cannot run without it.")
@Element("unsupported")
public record Unsupported(
        @Doc("What stood here.") @Fixed String was,

        @Doc("In a data flow, the outputs that it reads.") @Nullable
        Inputs inputs,

        @Doc("Why it is missing, and what to do.") @Body String text)
        implements Task, Component {

    @Override
    public Action bind(Binder binder) {
        throw refusal();
    }

    @Override
    public Node bind(ComponentBinder binder) {
        throw refusal();
    }

    private Mistake refusal() {
        String reason = text.strip().replaceAll("\\s+", " ");
        return new Mistake(was + " is still to be written. " + (reason.isEmpty() ? "Replace this element." : reason));
    }
}
