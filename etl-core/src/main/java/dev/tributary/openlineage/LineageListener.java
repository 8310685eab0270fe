package dev.tributary.openlineage;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.lineage.DatasetCopy;
import dev.tributary.openlineage.JobRun.EventType;
import dev.tributary.outline.FlowSketch;
import dev.tributary.outline.Outline;
import dev.tributary.outline.RunListener;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.TaskThread;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.xml.XmlElement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run into OpenLineage's events. A package is a job, and so is each of its data flows and each table that a task
 * copies; every pass is a run of that job.
 */
public final class LineageListener implements RunListener {
    private final Outbox outbox;
    private final Secrets secrets;
    private final String namespace;
    private final @Nullable ParentRun scheduler;
    private final Map<Outline, Pass> passes = new ConcurrentHashMap<>();

    /** Of a package or a data flow. {@code flow} is null until that has been bound. */
    private record Pass(JobRun run, @Nullable FlowDatasets flow) {}

    private LineageListener(Map<String, String> variables, Outbox outbox, Secrets secrets, Log log) {
        this.outbox = outbox;
        this.secrets = secrets;
        String given = variables.getOrDefault("OPENLINEAGE_NAMESPACE", "").strip();
        namespace = given.isEmpty() ? "default" : given;
        scheduler = ParentRun.in(variables, log);
    }

    /** One that does nothing if the environment variables turn events off, or are wrong. */
    public static RunListener of(Map<String, String> variables, Environment environment) {
        if (variables.getOrDefault("OPENLINEAGE_URL", "").isBlank()
                || variables.getOrDefault("OPENLINEAGE_DISABLED", "").strip().equalsIgnoreCase("true")) {
            return NONE;
        }
        Secrets secrets = environment.session().secrets();
        Log log = environment.session().log();
        secrets.add(variables.getOrDefault("OPENLINEAGE_API_KEY", "").strip());
        try {
            return new LineageListener(variables, Outbox.open(variables, environment), secrets, log);
        } catch (Mistake mistake) {
            log.warning("No lineage is sent: " + mistake.getMessage());
            return NONE;
        }
    }

    @Override
    public void started(Outline entry, String pass) {
        if (entry.root().equals(entry)) {
            JobRun run = new JobRun(namespace, entry.packageName(), "JOB", scheduler, secrets);
            passes.put(entry, new Pass(run, null));
            outbox.add(run.event(EventType.START));
        } else if (entry.element().name().equals("dataflow")) {
            passes.put(entry, new Pass(inside(entry, nameOf(entry)), null));
        }
    }

    /** A flow that is tried again is bound again, and is still the same run. */
    @Override
    public void bound(Outline entry, FlowSketch sketch) {
        guarded(() -> start(entry, sketch));
    }

    private void start(Outline entry, FlowSketch sketch) {
        Pass pass = passes.get(entry);
        if (pass != null && entry.element().name().equals("dataflow")) {
            FlowDatasets flow = new FlowDatasets(sketch, pass.run.name(), outbox::warn);
            passes.put(entry, new Pass(pass.run, flow));
            if (pass.flow == null) {
                outbox.add(pass.run.event(EventType.START, flow.planned(), null));
            }
        }
    }

    @Override
    public void ended(Outline entry, PassEnd end) {
        guarded(() -> end(entry, end));
    }

    private void end(Outline entry, PassEnd end) {
        Pass pass = passes.remove(entry);
        if (pass == null) {
            return;
        }
        FlowDatasets flow = pass.flow;
        if (flow == null && !entry.root().equals(entry)) {
            outbox.add(pass.run.event(EventType.START));
        }
        if (end.outcome() != Outline.State.DONE) {
            EventDatasets planned = flow == null ? new EventDatasets() : flow.planned();
            outbox.add(
                    TaskThread.isCancelled()
                            ? pass.run.event(EventType.ABORT, planned, null)
                            : pass.run.event(EventType.FAIL, planned, FailureText.of(end.failure(), entry)));
        } else if (flow == null) {
            outbox.add(pass.run.event(EventType.COMPLETE));
        } else {
            Outline.Flow ran = end.flow();
            complete(pass.run, flow.moved(ran == null ? null : ran.figures()), flow.transaction());
        }
    }

    @Override
    public void copied(Outline entry, @Nullable LongTransaction transaction, Supplier<DatasetCopy> work) {
        guarded(() -> {
            DatasetCopy copy = work.get();
            JobRun run = inside(entry, nameOf(entry) + "." + copy.to().name());
            outbox.add(run.event(EventType.START));
            complete(run, EventDatasets.of(copy), transaction);
        });
    }

    @Override
    public void runEnded(End end) {
        // A bug or a full heap ends a task without its outcome being recorded.
        passes.values().forEach(pass -> outbox.add(pass.run.event(EventType.ABORT)));
        outbox.close();
    }

    /** This asks servers and extensions, perhaps just after a commit, and nothing that they throw may fail the load. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            outbox.warn(failure instanceof RunFailure ours ? ours.reason() : failure.toString());
        }
    }

    private void complete(JobRun run, EventDatasets moved, @Nullable LongTransaction transaction) {
        byte[] complete = run.event(EventType.COMPLETE, moved, null);
        if (transaction == null) {
            outbox.add(complete);
        } else {
            UncommittedRuns.hold(complete, run.event(EventType.ABORT), transaction, outbox);
        }
    }

    private JobRun inside(Outline entry, String name) {
        Pass whole = passes.get(entry.root());
        return new JobRun(namespace, name, "TASK", whole == null ? scheduler : whole.run.asParent(), secrets);
    }

    /** Its package, and the tasks from there down to it. One with no name goes by its kind, numbered from the second. */
    private static String nameOf(Outline entry) {
        XmlElement element = entry.element();
        if (element.name().equals("package")) {
            return entry.packageName();
        }
        Outline parent = entry.path().get(1);
        List<XmlElement> alike = parent.element().children().stream()
                .filter(other -> other.name().equals(element.name()))
                .toList();
        int number = alike.indexOf(element) + 1;
        String kind = element.name() + (number > 1 ? "-" + number : "");
        return nameOf(parent) + "."
                + Objects.requireNonNullElse(element.attributes().get("name"), kind);
    }
}
