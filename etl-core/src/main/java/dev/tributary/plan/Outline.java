package dev.tributary.plan;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.FlowReport;
import dev.tributary.spec.AttributeValues;
import dev.tributary.spec.XmlElement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A package, a task or a handler, with those inside it and what became of it. Validation draws the tree, and a run
 * fills it in; a task in a loop has one entry for all its passes. Safe for any thread.
 */
public final class Outline {
    private final XmlElement element;
    private final @Nullable Outline parent;
    private final Map<Position, Outline> children = new LinkedHashMap<>();
    private boolean conditional;
    private State state = State.NOT_RUN;
    private long passes;
    private Duration elapsed = Duration.ZERO;
    private @Nullable String failure;
    private @Nullable FlowReport flow;
    private @Nullable FlowSketch sketch;
    /** The last try of its data flow, unless that succeeded. */
    private @Nullable Flow unfinished;

    private @Nullable Flow failed;
    private @Nullable Flow completed;
    private @Nullable Flow committed;

    /**
     * A task's data flow, with the figures of the pass that failed, or else of all passes together.
     *
     * @param figures null if it never started
     * @param failedPart the index of the part that failed, or -1
     */
    public record Flow(FlowSketch sketch, @Nullable FlowReport figures, int failedPart) {}

    /** Of several passes, the one that comes last in this order counts. */
    public enum State {
        NOT_RUN,
        SKIPPED,
        DONE,
        /** It failed, and {@code on-error} said that this is no failure of the run. */
        HANDLED,
        FAILED
    }

    public Outline(XmlElement root) {
        this(root, null);
    }

    private Outline(XmlElement element, @Nullable Outline parent) {
        this.element = element;
        this.parent = parent;
    }

    public XmlElement element() {
        return element;
    }

    synchronized Outline child(XmlElement inside) {
        return children.computeIfAbsent(inside.position(), absent -> new Outline(inside, this));
    }

    public synchronized List<Outline> children() {
        return List.copyOf(children.values());
    }

    /** This entry, and then each that it is inside. */
    public List<Outline> path() {
        return Stream.iterate(this, Objects::nonNull, entry -> entry.parent).toList();
    }

    /** Notes that it, or what is inside it, may be passed over. */
    public synchronized void markConditional() {
        conditional = true;
    }

    public synchronized boolean isConditional() {
        return conditional;
    }

    public synchronized void record(State outcome, Duration took, @Nullable String why) {
        passes += outcome == State.SKIPPED ? 0 : 1;
        elapsed = elapsed.plus(took);
        if (outcome.compareTo(state) > 0) {
            state = outcome;
            failure = why;
            failed = why == null ? null : unfinished;
        }
        unfinished = null;
    }

    synchronized void draw(FlowSketch bound) {
        sketch = bound;
        unfinished = new Flow(bound, null, bound.unbound());
    }

    /** Notes how far its data flow came, and the step that it failed in or -1. */
    public synchronized void addFailed(FlowReport report, int step) {
        FlowSketch bound = Objects.requireNonNull(sketch);
        int part = step < 0
                ? -1
                : bound.parts().stream().map(FlowSketch.Part::step).toList().indexOf(step);
        unfinished = new Flow(bound, report, part);
    }

    public synchronized @Nullable Flow flow() {
        if (failed != null) {
            return failed;
        }
        // A bug or a full heap ends a run without the task's outcome being recorded.
        if (unfinished != null && unfinished.figures != null) {
            return unfinished;
        }
        return completed != null || sketch == null ? completed : new Flow(sketch, null, -1);
    }

    /** The passes of its data flow that were committed, together. */
    public synchronized @Nullable Flow committed() {
        return committed;
    }

    /** Returns what to call if all that is committed from now on, here or inside, is rolled back. */
    public synchronized Runnable savepoint() {
        Flow before = committed;
        Map<Outline, Runnable> inside = new HashMap<>();
        children.values().forEach(child -> inside.put(child, child.savepoint()));
        return () -> rollBack(before, inside);
    }

    private synchronized void rollBack(@Nullable Flow before, Map<Outline, Runnable> inside) {
        committed = before;
        children.values()
                .forEach(child -> inside.getOrDefault(child, () -> child.rollBack(null, Map.of()))
                        .run());
    }

    public synchronized long passes() {
        return passes;
    }

    public synchronized Duration elapsed() {
        return elapsed;
    }

    /** Null if it did not fail, or if a task inside it did. */
    public synchronized @Nullable String failure() {
        return failure;
    }

    public synchronized void add(FlowReport report) {
        unfinished = null;
        flow = flow == null ? report : flow.plus(report);
        completed = new Flow(Objects.requireNonNull(sketch), flow, -1);
        FlowReport kept = committed == null ? null : committed.figures;
        committed = new Flow(completed.sketch, kept == null ? report : kept.plus(report), -1);
    }

    public synchronized State state() {
        return state;
    }

    /** A line for each task that has ended, with the rows of each data flow. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        for (Outline child : children()) {
            lines.addAll(child.ownSummary());
            child.summary().forEach(line -> lines.add(child.state() == State.NOT_RUN ? line : "  " + line));
        }
        return lines;
    }

    private synchronized List<String> ownSummary() {
        if (state == State.NOT_RUN) {
            return List.of();
        }
        String outcome = AttributeValues.wordOf(state) + (passes > 1 ? ", " + Wording.number(passes) + " times" : "");
        Stream<String> details = Stream.concat(
                Stream.ofNullable(failure).map(why -> "  " + why),
                flow == null ? Stream.empty() : flow.summary().stream());
        return Stream.concat(Stream.of(element.label() + ": " + outcome), details)
                .toList();
    }
}
