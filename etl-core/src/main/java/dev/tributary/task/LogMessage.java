package dev.tributary.task;

import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;

@Doc("Puts a package's own words in the log.")
@Element("log")
public record LogMessage(@Doc("What to say.") Expanded message) implements Task {
    @Override
    public Action bind(Binder binder) {
        // Indented line by line, so that a value with a line end cannot pass for a line of the engine's.
        return session -> message.text().lines().forEach(line -> session.log().info("  " + line));
    }

    /** It changes nothing. */
    @Override
    public boolean canBeUndone() {
        return true;
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }
}
