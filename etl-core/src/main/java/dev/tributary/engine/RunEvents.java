package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.history.RunRecorder;
import dev.tributary.lineage.DatasetCopy;
import dev.tributary.openlineage.LineageListener;
import dev.tributary.outline.FlowSketch;
import dev.tributary.outline.Outline;
import dev.tributary.outline.RowTotals;
import dev.tributary.outline.RunListener;
import dev.tributary.runtime.commit.LongTransaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells all the listeners of one run. Every run passes through here, so it has loops where lambdas would cost start-up. */
final class RunEvents implements RunListener, BiConsumer<String, Outline> {
    private final List<RunListener> listeners;
    private final List<Outline> packages = new ArrayList<>();
    private final Instant started = Instant.now();
    private boolean hasStarted;

    RunEvents(Request request) {
        listeners = new ArrayList<>(request.listeners);
        if (request.keepsHistory) {
            // First, so that the end of a run is the last line of a log.
            listeners.add(0, new RunRecorder(request.history()));
        }
    }

    void start(Job job) {
        hasStarted = true;
        String id = requireNonNull(job.newScope().variable("run.id").text()).text();
        if (job.request().environment.containsKey("OPENLINEAGE_URL")) {
            listeners.add(
                    LineageListener.of(job.request().environment, job.context().environment()));
        }
        Start start = new Start(
                id,
                started,
                job.request().env,
                job.session().secrets(),
                job.session().log());
        for (RunListener listener : listeners) {
            listener.runStarted(start);
        }
    }

    /** Takes the name and the outline of a package that is to run. */
    @Override
    public void accept(String name, Outline outline) {
        outline.reportTo(this, name);
        packages.add(outline);
    }

    void follow(Execution valid) {
        valid.forEachPackage(this);
        for (RunListener listener : listeners) {
            listener.planned(packages);
        }
    }

    @Override
    public void resumed(String earlierRun) {
        for (RunListener listener : listeners) {
            listener.resumed(earlierRun);
        }
    }

    @Override
    public void started(Outline entry, String pass) {
        for (RunListener listener : listeners) {
            listener.started(entry, pass);
        }
    }

    @Override
    public void bound(Outline entry, FlowSketch sketch) {
        for (RunListener listener : listeners) {
            listener.bound(entry, sketch);
        }
    }

    @Override
    public void copied(Outline entry, @Nullable LongTransaction transaction, Supplier<DatasetCopy> copy) {
        for (RunListener listener : listeners) {
            listener.copied(entry, transaction, copy);
        }
    }

    @Override
    public void ended(Outline entry, PassEnd end) {
        for (RunListener listener : listeners) {
            listener.ended(entry, end);
        }
    }

    Outcome end(Outcome outcome) {
        RowTotals rows = RowTotals.NONE;
        for (Outline outline : packages) {
            rows = rows.plus(outline.rows());
        }
        Ending ending = Ending.valueOf(outcome.status().name());
        End end = new End(
                ending == Ending.FAILED && Thread.currentThread().isInterrupted() ? Ending.CANCELLED : ending,
                Duration.between(started, Instant.now()),
                rows,
                outcome.errors());
        for (RunListener listener : hasStarted ? listeners : List.<RunListener>of()) {
            listener.runEnded(end);
        }
        return outcome;
    }
}
