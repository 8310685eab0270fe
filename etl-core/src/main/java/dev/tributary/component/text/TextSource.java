package dev.tributary.component.text;

import dev.tributary.component.source.SourcePlan;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import java.util.function.Consumer;
import java.util.function.Function;

/** The node of a source that reads text files. */
public final class TextSource {
    private TextSource() {}

    /** {@code reading} is given where to tell the choices that it makes. */
    public static Node of(
            SourcePlan plan, Binder binder, Function<Consumer<String>, TextSourceOperator.Reading> reading) {
        Node node =
                plan.runBy((context, output) -> new TextSourceOperator(context, output, reading.apply(context::log)));
        return binder.mayBeSpread()
                ? node.distributed(new Distribution.InSplits(
                        new TextSplits(plan, binder.environment().folder(), reading)))
                : node;
    }
}
