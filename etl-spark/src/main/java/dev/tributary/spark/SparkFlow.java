package dev.tributary.spark;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.BoundStep;
import dev.tributary.binding.ElementBinder;
import dev.tributary.data.Schema;
import dev.tributary.driver.Driver;
import dev.tributary.driver.FlowReport;
import dev.tributary.driver.FlowRun;
import dev.tributary.driver.RunSession;
import dev.tributary.driver.Step;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Splits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.StepFailure;
import dev.tributary.spark.cluster.TaskLimits;
import dev.tributary.spark.shuffle.Fetch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a data flow on Spark.
 *
 * <p>The stages that cannot be spread, and so everything that commits, make up one flow of the embedded engine, in one
 * transaction. To that flow the cluster is some sinks and sources, and each source waits for the sinks that feed it.
 */
final class SparkFlow implements FlowRun {
    private static final Schema NO_COLUMNS = new Schema(List.of());

    private final long started = System.nanoTime();
    private final Cluster cluster;
    private final Figures figures;
    private final Planner planner;
    private final Driver driver;
    private final List<Step> local = new ArrayList<>();
    /** For each local step, the stage that it runs or serves. */
    private final List<FlowStage> owners = new ArrayList<>();

    private final Map<FlowStage, Integer> ownSteps = new HashMap<>();
    private final Map<Pipe, Integer> senders = new LinkedHashMap<>();
    private final Map<Pipe, Integer> receivers = new HashMap<>();
    private final Map<FlowStage, Set<Integer>> sendersBefore = new HashMap<>();
    private @Nullable Integer failedOnCluster;

    SparkFlow(List<BoundStep> steps, Binder flow, Session session, Cluster cluster) {
        this.cluster = cluster;
        StageGraph graph = new StageGraph(steps);
        figures = new Figures(steps.stream().map(BoundStep::step).toList(), graph, session.log());
        planner = new Planner(graph, cluster, new FragmentRunner(cluster, flow, figures));
        for (FlowStage stage : graph.stages) {
            if (stage.onDriver) {
                addOwn(stage);
            } else {
                // Now, before a parallel task can set a variable.
                stage.portable(flow);
                addSenders(stage);
            }
        }
        addHelper(graph.stages.get(0), senders.values(), context -> once(planner::finishAll));
        for (FlowStage stage : graph.stages) {
            if (stage.distribution() instanceof Distribution.InSplits source) {
                addHelper(stage, List.of(), context -> holdingUpWriters(stage, source.splits(), context));
            }
        }
        boolean sharesTheHeap = cluster.settings().isLocal() && !sendersBefore.isEmpty();
        driver = new Driver(
                local,
                sharesTheHeap ? RunSession.of(session).within(TaskLimits.ofALocalDriver(session.limits())) : session,
                ElementBinder.of(flow).beginWhole(),
                sendersBefore.isEmpty() ? session.log() : TaskLimits.SILENT);
    }

    private void addOwn(FlowStage stage) {
        List<Step.Feed> feeds = new ArrayList<>();
        for (Pipe input : stage.inputs) {
            boolean pulled = stage.node.inputs().get(feeds.size()).pulled();
            Step.Feed feed = input.producer.onDriver
                    ? feedFrom(input, pulled)
                    : new Step.Feed(receivers.computeIfAbsent(input, this::addReceiver), 0, pulled, input.schema);
            feeds.add(feed);
        }
        List<String> outputs =
                stage.node.outputs().stream().map(Node.Output::name).toList();
        ownSteps.put(stage, add(stage, feeds, outputs, stage.node.factory()));
    }

    private Step.Feed feedFrom(Pipe pipe, boolean pulled) {
        return new Step.Feed(requireNonNull(ownSteps.get(pipe.producer)), pipe.output, pulled, pipe.schema);
    }

    private void addSenders(FlowStage stage) {
        Set<Integer> before = new TreeSet<>();
        for (Pipe input : stage.inputs) {
            if (input.producer.onDriver) {
                before.add(senders.computeIfAbsent(input, this::addSender));
            } else {
                before.addAll(requireNonNull(sendersBefore.get(input.producer)));
            }
        }
        sendersBefore.put(stage, before);
    }

    private int addSender(Pipe pipe) {
        return add(
                pipe.producer,
                List.of(feedFrom(pipe, false)),
                List.of(""),
                context -> new Sending(pipe, cluster, planner));
    }

    private int addReceiver(Pipe pipe) {
        Supplier<Iterator<RowBlock>> blocks = () -> Fetch.of(planner.compute(pipe), cluster);
        Set<Integer> after = requireNonNull(sendersBefore.get(pipe.producer));
        return addHelper(pipe.producer, after, context -> new Unpacking(context, pipe.schema.types(), blocks));
    }

    /** A step that advances only once some senders have ended. They emit nothing. */
    private int addHelper(FlowStage owner, Collection<Integer> after, Function<OperatorContext, Operator> factory) {
        List<Step.Feed> feeds = after.stream()
                .map(sender -> new Step.Feed(sender, 0, false, NO_COLUMNS))
                .toList();
        return add(owner, feeds, List.of(""), factory);
    }

    private int add(
            FlowStage owner, List<Step.Feed> feeds, List<String> outputs, Function<OperatorContext, Operator> factory) {
        local.add(new Step(owner.step.name(), owner.step.label(), owner.step.position(), feeds, outputs, factory));
        owners.add(owner);
        return local.size() - 1;
    }

    /** It comes last, so it has a turn before the end only if a writer is waiting for it. */
    private Operator holdingUpWriters(FlowStage source, Splits<?, ?> splits, OperatorContext context) {
        Runnable release = splits.holdUpWriters(context);
        return once(() -> {
            planner.finish(source);
            release.run();
        });
    }

    private static Operator once(Runnable work) {
        return new Operator() {
            @Override
            public boolean advance() {
                work.run();
                return false;
            }
        };
    }

    @Override
    public FlowReport run() {
        try (cluster) {
            driver.run();
        } catch (StepFailure failure) {
            failedOnCluster = failure.step;
            throw failure.failure;
        } finally {
            FlowReport own = driver.report();
            ownSteps.forEach((stage, step) -> {
                FlowReport.Work work = own.steps().get(step);
                figures.add(stage, work.rowsOut(), work.time(), work.spilledBytes());
            });
            own.counts().forEach(figures::count);
        }
        return report();
    }

    @Override
    public FlowReport report() {
        return figures.report(Duration.ofNanos(System.nanoTime() - started));
    }

    @Override
    public int failedStep() {
        if (failedOnCluster != null) {
            return failedOnCluster;
        }
        return driver.failedStep() < 0 ? -1 : owners.get(driver.failedStep()).index;
    }
}
