package dev.tributary.spark;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Splits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;

/** Runs fragments as Spark jobs. Their outputs stay on the executors' disks, and Spark computes again what is lost. */
final class FragmentRunner {
    private final Cluster cluster;
    private final Binder flow;
    private final Figures figures;

    FragmentRunner(Cluster cluster, Binder flow, Figures figures) {
        this.cluster = cluster;
        this.flow = flow;
        this.figures = figures;
    }

    /** Returns its outlets, once every task has succeeded and the rules on all their rows hold. */
    Map<Pipe, Parts> run(Fragment fragment) {
        TaskPlan plan = TaskPlan.of(fragment, flow, cluster.limits());
        JavaRDD<Feeds> feeds = feedsOf(fragment);
        JavaRDD<Stored> stored = cluster.keep(
                tasks(plan, feeds).setName(fragment.stages.get(0).step.name()));
        List<Stored.Report> reports = new ArrayList<>();
        Figures.OfParts sums = figures.ofParts(fragment.stages);
        try (Job<Stored.Report> job = cluster.start(stored, Stored.Report::atTheEndOf)) {
            // In order, so that the failure is that of the first bad row.
            for (int part = 0; part < stored.getNumPartitions(); part++) {
                cluster.show(fragment.stages.get(0).step.name(), part, stored.getNumPartitions());
                Stored.Report report = job.await(part);
                if (report.failure() != null) {
                    job.cancel();
                    throw withTrueRowNumber(report.failure(), fragment, plan, feeds, reports);
                }
                reports.add(report);
                sums.add(report.stages());
            }
        }
        sums.check();
        Map<Pipe, Parts> outlets = new HashMap<>();
        for (Pipe pipe : fragment.outlets()) {
            int outlet = outlets.size();
            List<Digest> digests =
                    reports.stream().map(report -> report.outlets().get(outlet)).toList();
            outlets.put(
                    pipe,
                    new Parts(
                            OutletReader.read(
                                    stored,
                                    outlet,
                                    digests,
                                    plan.stages()
                                            .get(fragment.stages.indexOf(pipe.producer))
                                            .stage()),
                            digests));
        }
        return outlets;
    }

    private static JavaRDD<Stored> tasks(TaskPlan plan, JavaRDD<Feeds> feeds) {
        return feeds.mapPartitionsWithIndex((part, own) -> TaskRun.of(plan, part, own.next()), false);
    }

    /** A lookup's message numbers the row, which only a second try can do, knowing the parts before its own. */
    private StepFailure withTrueRowNumber(
            StepFailure failure, Fragment fragment, TaskPlan plan, JavaRDD<Feeds> feeds, List<Stored.Report> before) {
        for (Stage stage : fragment.stages) {
            if (stage.index == failure.step
                    && stage.distribution() instanceof Distribution.ByReference
                    && !before.isEmpty()) {
                long rows = before.stream()
                        .mapToLong(report -> report.stages()
                                .get(fragment.stages.indexOf(stage))
                                .rowsIn())
                        .sum();
                try (Job<Stored.Report> again = cluster.start(
                        tasks(plan.after(stage.index, rows), feeds), before.size(), Stored.Report::atTheEndOf)) {
                    return Objects.requireNonNullElse(again.await(0).failure(), failure);
                }
            }
        }
        return failure;
    }

    private JavaRDD<Feeds> feedsOf(Fragment fragment) {
        Stage first = fragment.stages.get(0);
        KeyRanges ranges =
                fragment.keyTypes == null ? null : KeyRanges.of(fragment.keyTypes, fragment.inlets, cluster::partsFor);
        JavaRDD<Feeds> feeds = first.distribution() instanceof Distribution.InSplits source
                ? cluster.each(find(source.splits(), first)).map(split -> new Feeds(split, List.of()))
                : cluster.each(Collections.nCopies(ranges == null ? fragment.parts : ranges.count(), 0))
                        .map(none -> new Feeds(null, List.of()));
        for (Fragment.Inlet inlet : fragment.inlets) {
            JavaRDD<Block> blocks;
            if (inlet instanceof Fragment.Keyed keyed) {
                blocks = requireNonNull(ranges).shuffle(keyed, cluster.limits());
            } else if (inlet instanceof Fragment.Copied copied) {
                List<Block> all = new ArrayList<>();
                new Fetch(copied.rows(), cluster).forEachRemaining(all::add);
                blocks = cluster.broadcast(Collections.nCopies(feeds.getNumPartitions(), cluster.share(all)));
            } else {
                blocks = ((Fragment.Cut) inlet).blocks();
            }
            feeds = feeds.zipPartitions(
                    blocks, (own, more) -> List.of(own.next().plus(more)).iterator());
        }
        return feeds;
    }

    private <S extends Serializable, Q extends Serializable> List<S> find(Splits<S, Q> splits, Stage source) {
        Portable stage = source.portable(flow);
        TaskLimits limits = cluster.limits();
        try {
            return splits.find(
                    cluster::bytesOfEachPart,
                    questions ->
                            cluster.collect(cluster.each(questions).map(question -> survey(stage, limits, question))));
        } catch (RunFailure failure) {
            throw new StepFailure(source.index, failure.orAt(stage.position(), stage.label()));
        }
    }

    @SuppressWarnings("unchecked")
    private static <Q extends Serializable> Q survey(Portable stage, TaskLimits limits, Q question) {
        return stage.use(
                limits,
                node -> ((Splits<?, Q>) ((Distribution.InSplits) node.distribution()).splits()).survey(question));
    }

    /** For each part of a lookup's input, the rows of the reference that it asks for. */
    JavaRDD<Block> wantedRows(Stage lookup, Parts input, Parts reference) {
        return new ReferenceShuffle(
                        lookup.portable(flow),
                        cluster.limits(),
                        lookup.inputs.get(0).schema.types(),
                        lookup.inputs.get(1).schema.types())
                .wantedRows(input, reference, ReferenceShuffle.partitionsFor(input, reference, cluster));
    }
}
