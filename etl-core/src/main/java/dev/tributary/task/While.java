package dev.tributary.task;

import dev.tributary.binding.Bookmark;
import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.Formula;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import dev.tributary.task.control.Condition;
import dev.tributary.task.control.Container;
import dev.tributary.task.control.TaskList;
import org.jspecify.annotations.Nullable;

@Doc("Runs its tasks for as long as a condition holds.")
@Element("while")
public record While(
        @Doc("An expression over variables, tested before each pass. NULL is a failure.")
        Formula condition,

        @Doc("The most passes. Wanting more is a failure, so that a wrong condition cannot run all night.")
        @Default("100000")
        long maxPasses,

        @Group TaskList body)
        implements Container {

    @Override
    public Action bindControl(ElementBinder binder) {
        binder.outline().markConditional();
        binder.attempt(() -> new Condition(condition, binder));
        return body.bind(binder).repeating(begun -> new Bookmark.Loop() {
            @Override
            public @Nullable String next(Session session) {
                if (!new Condition(condition, binder).holds()) {
                    return null;
                }
                if (binder.bookmark().endedPasses() >= maxPasses) {
                    throw RunFailure.other("its condition is still true after " + Wording.number(maxPasses)
                            + " passes. Make sure that a task changes it, or raise max-passes.");
                }
                return "";
            }

            /** The pass's own tasks may have changed what the condition reads. */
            @Override
            public String again(Session session) {
                return "";
            }
        });
    }
}
