package dev.tributary.spark;

import dev.tributary.binding.BoundStep;
import dev.tributary.binding.PlanFragment;
import dev.tributary.driver.Step;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.spark.PortableStage.Half;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of the data flow, or one of the two that it is divided into, and the side that it runs on. */
final class FlowStage {
    /** That of its step. */
    final int index;

    final Step step;
    final Node node;
    final List<Pipe> inputs;
    final List<Pipe> outputs = new ArrayList<>();
    final boolean onDriver;
    private final BoundStep bound;
    private final Half half;
    private @Nullable PortableStage portable;

    FlowStage(int index, BoundStep bound, Half half, List<Pipe> inputs, boolean onDriver) {
        this.index = index;
        this.bound = bound;
        this.half = half;
        this.inputs = inputs;
        this.onDriver = onDriver;
        step = bound.step();
        node = half.of(bound.node());
        inputs.forEach(input -> input.consumers.add(this));
        for (int output = 0; output < node.outputs().size(); output++) {
            outputs.add(new Pipe(this, output));
        }
    }

    Distribution distribution() {
        return node.distribution();
    }

    /** It has the values that the variables had when this was first called. */
    PortableStage portable(Binder flow) {
        if (portable == null) {
            portable = new PortableStage(
                    new PlanFragment(bound, flow), half, index, step.name(), step.label(), step.position());
        }
        return portable;
    }
}
