package dev.tributary.driver;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.OriginTable;
import dev.tributary.data.Origins;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step while it runs: its operator, the spools of its pulled inputs, and its figures. */
final class OperatorNode implements OperatorContext {
    final Step step;
    final List<Inlet> inlets = new ArrayList<>();
    private final List<List<Inlet>> consumers = new ArrayList<>();
    final long[] rowsOut;
    final Map<String, Long> counts = new LinkedHashMap<>();

    long nanos;

    private final Driver driver;
    private final Resources resources;

    /** The inputs whose rows come with their origins. */
    private final BitSet traced = new BitSet();

    private boolean givesOrigins;
    private @Nullable Operator operator;
    private boolean advancing;
    private boolean ended;

    /** One input of a node. A pulled one has a spool. */
    record Inlet(
            OperatorNode producer,
            OperatorNode consumer,
            int index,
            @Nullable Spool spool) {}

    OperatorNode(Step step, Driver driver) {
        this.step = step;
        this.driver = driver;
        resources = driver.resources.forOneOperator();
        rowsOut = new long[step.outputs().size()];
        step.outputs().forEach(output -> consumers.add(new ArrayList<>()));
        for (Step.Feed feed : step.inputs()) {
            OperatorNode producer = driver.nodes.get(feed.step());
            Spool spool = feed.pulled() ? new Spool(feed.schema().types(), resources) : null;
            Inlet inlet = new Inlet(producer, this, inlets.size(), spool);
            inlets.add(inlet);
            producer.consumers.get(feed.output()).add(inlet);
        }
    }

    void open() {
        try {
            driver.turnTo(this);
            operator = step.factory().apply(this);
            driver.turnTo(null);
        } catch (RunFailure failure) {
            throw placed(failure);
        }
    }

    @Override
    public Schema trace(int input) {
        traced.set(input);
        OperatorNode producer = inlets.get(input).producer;
        if (!producer.givesOrigins) {
            producer.givesOrigins = true;
            producer.inlets.forEach(inlet -> producer.trace(inlet.index));
        }
        return step.inputs().get(input).schema();
    }

    @Override
    public @Nullable OriginTable originTable() {
        return givesOrigins ? driver.origins : null;
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    /** The batches that wait for this node, if it is free to take them now. */
    int backlog() {
        int batches = 0;
        for (Inlet inlet : inlets) {
            if (inlet.spool != null) {
                batches += inlet.spool.size();
            } else if (!inlet.producer.ended) {
                return 0;
            }
        }
        return batches;
    }

    boolean feedsNothing() {
        for (List<Inlet> ofOutput : consumers) {
            for (Inlet inlet : ofOutput) {
                if (!inlet.consumer.ended) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Does a little of what this node waits for: it advances only once its pushed inputs have ended. */
    void step() {
        for (Inlet inlet : inlets) {
            if (inlet.spool == null && !inlet.producer.ended) {
                inlet.producer.step();
                return;
            }
        }
        driver.heartbeat();
        advancing = true;
        try {
            OperatorNode caller = driver.turnTo(this);
            ended = !requireNonNull(operator).advance();
            driver.turnTo(caller);
        } catch (RunFailure failure) {
            throw placed(failure);
        } finally {
            advancing = false;
        }
    }

    @Override
    public boolean tryStep() {
        if (ended || isHeldUp(new HashSet<>())) {
            return false;
        }
        step();
        return true;
    }

    private boolean isHeldUp(Set<OperatorNode> seen) {
        return advancing || (seen.add(this) && inlets.stream().anyMatch(inlet -> inlet.producer.isHeldUp(seen)));
    }

    @Override
    public @Nullable Batch pull(int input) {
        Inlet inlet = inlets.get(input);
        Spool spool = requireNonNull(inlet.spool, "the input is not pulled");
        while (spool.size() == 0 && !inlet.producer.ended) {
            inlet.producer.step();
        }
        return spool.poll();
    }

    @Override
    public void emit(int output, Batch batch) {
        Limits limits = resources.limits();
        if (batch.size() > 1
                && (batch.size() > 2 * limits.batchRows() || batch.valueBytes() > 4L * limits.batchBytes())) {
            emit(output, batch.slice(0, batch.size() / 2));
            emit(output, batch.slice(batch.size() / 2, batch.size()));
        } else if (batch.size() > 0) {
            rowsOut[output] += batch.size();
            for (Inlet inlet : consumers.get(output)) {
                inlet.consumer.receive(
                        inlet, inlet.consumer.traced.get(inlet.index) ? batch : batch.with(Origins.NONE));
            }
        }
    }

    private void receive(Inlet inlet, Batch batch) {
        OperatorNode caller = driver.turnTo(this);
        try {
            if (inlet.spool != null) {
                inlet.spool.add(batch);
            } else {
                requireNonNull(operator).accept(inlet.index, batch);
            }
        } catch (RunFailure failure) {
            throw placed(failure);
        }
        driver.turnTo(caller);
    }

    @Nullable
    Completion share() {
        return requireNonNull(operator).share();
    }

    private RunFailure placed(RunFailure failure) {
        return failure.orAt(step.position(), step.label());
    }

    @Override
    public Resources resources() {
        return resources;
    }

    @Override
    public Transaction transaction() {
        return driver.transaction;
    }

    @Override
    public Session session() {
        return driver.session;
    }

    @Override
    public void count(String what, long amount) {
        counts.merge(what, amount, Long::sum);
    }

    @Override
    public void log(String message) {
        session().log().info("  " + step.name() + ": " + message);
    }

    void close() {
        if (operator != null) {
            operator.close();
            operator = null;
        }
        for (Inlet inlet : inlets) {
            if (inlet.spool != null) {
                inlet.spool.close();
            }
        }
    }
}
