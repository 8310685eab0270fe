package dev.tributary.task;

import dev.tributary.data.Type;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Scope;

/** The variables that a loop declares for the tasks inside it. */
final class LoopVariables {
    private LoopVariables() {}

    /** In a run it is NULL until the first pass, and its handlers see the value of the last. */
    static void declare(String name, Type type, Binder loop) {
        if (!loop.isRunning()) {
            loop.scope().requireFree(name);
        }
        loop.scope().put(name, loop.isRunning() ? Scope.Variable.literal(type, null) : Scope.Variable.unknown(type));
    }
}
