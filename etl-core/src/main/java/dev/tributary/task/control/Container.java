package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.data.Type;
import dev.tributary.plan.Scope;

/** A task that holds others. Its handlers run after it, outside its timeout and its retries. */
public interface Container extends ControlTask {
    TaskList body();

    @Override
    default Action bindRefusal(ElementBinder binder) {
        return body().withHandlers(Refusal.inPlaceOf(body().tasks(), binder), binder);
    }

    /** Declares a variable of a loop. In a run it is NULL until the first pass, and handlers see the value of the last. */
    static void declare(String name, Type type, ElementBinder loop) {
        if (!loop.isRunning()) {
            loop.scope().requireFree(name);
        }
        loop.scope().put(name, loop.isRunning() ? Scope.Variable.literal(type, null) : Scope.Variable.unknown(type));
    }
}
