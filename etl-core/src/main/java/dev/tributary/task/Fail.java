package dev.tributary.task;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;

@Doc("Fails on purpose, usually under a `when`.")
@Element("fail")
public record Fail(
        @Doc("What to say.") @Default("the package failed on purpose.")
        Expanded message) implements Task {
    @Override
    public Action bind(Binder binder) {
        return session -> {
            throw RunFailure.other(message.text());
        };
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }
}
