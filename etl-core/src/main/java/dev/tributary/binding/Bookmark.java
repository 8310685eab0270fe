package dev.tributary.binding;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.outline.Outline;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How far one run of a task has got: its variables, its loop's pass, and the tasks of that pass that have ended. Another
 * try goes on from here. Where an {@link Outline} sums up all the passes, this holds only the present one.
 */
public final class Bookmark {
    private final @Nullable Bookmark outer;
    private final Map<Position, Bookmark> inside = new ConcurrentHashMap<>();
    private final Outline.Tally tallyAtStart;
    final Outline outline;
    final VariableScope scope;

    private Stage stage = Stage.WORKING;
    private Task.@Nullable Action work;
    private @Nullable Loop loop;
    private long passes;
    /** What the pass that is under way is for. */
    private @Nullable String pass;
    /** What is left to undo before the next try, once a transaction has rolled the work back. */
    private @Nullable Runnable undo;

    private boolean hasTriesLeft;
    private boolean passesFailuresOn = true;

    public enum Stage {
        WORKING,
        /** Only its {@code on-success} is left. */
        WORKED,
        /** It succeeded, was skipped, or failed and was let pass. */
        ENDED
    }

    /** The passes of a loop that are still to come. */
    public interface Loop {
        /** Sets the variables of the next pass and says what it is for; null if there is none. A throw skips no pass. */
        @Nullable
        String next(Session session);

        default void close() {}
    }

    Bookmark(@Nullable Bookmark outer, Outline outline, VariableScope scope) {
        this.outer = outer;
        this.outline = outline;
        this.scope = scope;
        tallyAtStart = outline.tally();
    }

    /** That of a task in the present pass. */
    Bookmark inside(Outline task, Supplier<VariableScope> variables) {
        return inside.computeIfAbsent(task.element().position(), absent -> new Bookmark(this, task, variables.get()));
    }

    public Stage stage() {
        return stage;
    }

    public void reach(Stage next) {
        stage = next;
    }

    /** Whether some of it has been done, which another try leaves out. */
    public boolean hasBegun() {
        return stage != Stage.WORKING || loop != null || !inside.isEmpty();
    }

    /** What the task was bound to when it began, or else what {@code bind} gives. */
    public Task.Action work(Supplier<Task.Action> bind) {
        if (work == null) {
            work = bind.get();
        }
        return work;
    }

    /** Runs the pass that is under way and those after it. Only the first try calls {@code begin}. */
    public void loop(Supplier<Loop> begin, Runnable body, Session session) {
        Loop coming = loop == null ? begin.get() : loop;
        loop = coming;
        while (pass != null || (pass = coming.next(session)) != null) {
            body.run();
            inside.clear();
            passes++;
            pass = null;
        }
    }

    public long endedPasses() {
        return passes;
    }

    /** The pass that each loop round it is in, such as {@code foreach-file, pass 2: b.csv}; or nothing. */
    public String passes() {
        Deque<String> loops = new ArrayDeque<>();
        for (Bookmark task = this; task != null; task = task.outer) {
            if (task.pass != null) {
                loops.push(task.outline.element().label() + ", pass " + Wording.number(task.passes + 1)
                        + (task.pass.isEmpty() ? "" : ": " + task.pass));
            }
        }
        return String.join("; ", loops);
    }

    public void hasTriesLeft(boolean any) {
        hasTriesLeft = any;
    }

    /** Says that a failure in it starts no retry further out. */
    public void keepFailures() {
        passesFailuresOn = false;
    }

    /** Whether the task, or one round it, has a try left for a failure here. */
    public boolean wouldBeTriedAgain() {
        return hasTriesLeft || (passesFailuresOn && outer != null && outer.wouldBeTriedAgain());
    }

    /** Whether any task round it has a try left, as after a timeout. */
    public boolean mayBeWantedAgain() {
        return outer != null && (outer.hasTriesLeft || outer.mayBeWantedAgain());
    }

    /** Notes that its work was rolled back, so that another try runs {@code first} and then starts over. */
    public void rolledBack(Runnable first) {
        undo = first;
    }

    /** Readies it for another try, in which the tasks that were cut short have not failed. */
    public void rewind() {
        if (undo != null) {
            undo.run();
            undo = null;
            close();
        }
        inside.values().removeIf(task -> {
            if (task.stage == Stage.ENDED) {
                return false;
            }
            task.rewind();
            task.outline.restore(task.tallyAtStart);
            return !task.hasBegun();
        });
        // A task is bound again where it can be, since a file or a table that it looks at may have appeared.
        work = hasBegun() ? work : null;
    }

    /** Forgets what is inside, and frees the rows of its loops. */
    public void close() {
        inside.values().forEach(Bookmark::close);
        inside.clear();
        if (loop != null) {
            loop.close();
        }
        loop = null;
        pass = null;
        passes = 0;
    }
}
