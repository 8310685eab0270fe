package dev.tributary.testing;

import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tributary.binding.Backend;
import dev.tributary.binding.BoundStep;
import dev.tributary.binding.PlanFragment;
import dev.tributary.driver.Driver;
import dev.tributary.driver.FlowRun;
import dev.tributary.driver.PartContext;
import dev.tributary.driver.Step;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Splits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.PartialCheck;
import dev.tributary.runtime.Session;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/** The engine "splits": the embedded one, but each source is cut into splits of {@code split.bytes}, which it reads in turn. */
public final class SplitsInTurn implements Backend {
    /** The last recipe that this thread would have sent to another machine. */
    public static final AtomicReference<String> SENT = new AtomicReference<>();

    private long bytes;
    /** A variable to make NULL once a flow is bound, as a parallel task might. */
    private @Nullable String cleared;

    @Override
    public String name() {
        return "splits";
    }

    @Override
    public void configure(Map<String, String> properties) {
        bytes = Long.parseLong(properties.get("split.bytes"));
        cleared = properties.get("split.clears");
    }

    @Override
    public FlowRun prepare(List<BoundStep> steps, Binder flow, Session session) {
        String variable = cleared;
        if (variable != null) {
            assertThatNoException().isThrownBy(() -> flow.scope().assign(variable, null));
        }
        return new Driver(
                steps.stream()
                        .map(bound -> {
                            Step step = bound.step();
                            if (!(bound.node().distribution() instanceof Distribution.InSplits)) {
                                return step;
                            }
                            byte[] sent = SerializationUtils.serialize(new PlanFragment(bound, flow));
                            SENT.set(new String(sent, StandardCharsets.ISO_8859_1));
                            Node again = SerializationUtils.<PlanFragment>deserialize(sent)
                                    .bind(session, getClass().getClassLoader(), this);
                            return new Step(
                                    step.name(),
                                    step.label(),
                                    step.position(),
                                    step.inputs(),
                                    step.outputs(),
                                    context ->
                                            inTurn(((Distribution.InSplits) again.distribution()).splits(), context));
                        })
                        .toList(),
                session);
    }

    private <S extends Serializable, Q extends Serializable> Operator inTurn(
            Splits<S, Q> splits, OperatorContext context) {
        Queue<S> left = new ArrayDeque<>(splits.find(
                total -> bytes,
                questions -> questions.stream().map(splits::survey).toList()));
        int count = left.size();
        context.count("splits", count);
        List<PartialCheck> checks = new ArrayList<>();
        return new Operator() {
            @Override
            public boolean advance() {
                PartContext part = new PartContext(context, count - left.size(), 0);
                try (Operator reader = splits.read(left.remove(), part)) {
                    for (boolean more = true; more; ) {
                        more = reader.advance();
                    }
                }
                part.notes().counts().forEach(context::count);
                List<PartialCheck> before = List.copyOf(checks);
                checks.clear();
                part.notes()
                        .checks()
                        .forEach(own -> checks.add(
                                before.isEmpty()
                                        ? own
                                        : before.get(checks.size()).plus(own)));
                if (left.isEmpty()) {
                    checks.forEach(PartialCheck::check);
                }
                return !left.isEmpty();
            }
        };
    }

    @Override
    public void close() {}
}
