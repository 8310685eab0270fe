package dev.tributary.task.control;

import static java.util.stream.Collectors.toSet;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.expression.Formula;
import dev.tributary.outline.Outline;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.xml.XmlElement;
import java.util.Set;

/** What is taken back with a transaction: at once its rows in the report, and before another try its variables. */
public final class Rollback {
    private Rollback() {}

    /** In a transaction, nothing of work that has failed may be there for the tasks that follow. */
    public static void inPart(Runnable work, ElementBinder binder) {
        LongTransaction transaction = binder.transaction();
        if (transaction == null) {
            work.run();
        } else {
            following(() -> transaction.runPart(work), binder);
        }
    }

    /** Runs work that rolls itself back if it fails. */
    public static void following(Runnable work, ElementBinder binder) {
        Outline.Savepoint start = binder.outline().savepoint();
        try {
            work.run();
        } catch (RunFailure | TaskFailure failure) {
            start.forgetRows();
            // Not yet, since handlers and later tasks read the variables as the failure left them.
            binder.bookmark().rolledBack(() -> {
                binder.scope()
                        .undoAssignments(
                                failure instanceof TaskFailure inner
                                        ? countersOfTries(
                                                binder.outline().element(),
                                                inner.origin().element())
                                        : Set.of());
                start.forgetPasses();
            });
            throw failure;
        }
    }

    /**
     * A count of the tries is no part of the work, and if it were undone its test would never pass. It is a variable
     * that the container sets from itself alone, and that the {@code fail} which ended it tests.
     */
    private static Set<String> countersOfTries(XmlElement container, XmlElement failed) {
        String when = failed.attributes().get("when");
        if (when == null
                || !failed.name().equals("fail")
                || !container.children().contains(failed)) {
            return Set.of();
        }
        return Formula.parse(when).variables().stream()
                .filter(tested -> container.children().stream().anyMatch(task -> setsFromItself(task, tested)))
                .collect(toSet());
    }

    private static boolean setsFromItself(XmlElement task, String variable) {
        return task.name().equals("set")
                && variable.equals(task.attributes().get("variable"))
                && Formula.parse(task.text()).variables().equals(Set.of(variable));
    }
}
