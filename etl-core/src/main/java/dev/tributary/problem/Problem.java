package dev.tributary.problem;

import dev.tributary.diagnostic.Position;
import org.jspecify.annotations.Nullable;

/** Something to tell the user. The message says what is wrong, and then what to do. */
public record Problem(Severity severity, @Nullable Position position, String message) {
    public enum Severity {
        ERROR(""),
        WARNING("warning: "),
        /** Validation could not look at something, which is checked when it runs. */
        UNCHECKED("not checked: ");

        private final String prefix;

        Severity(String prefix) {
            this.prefix = prefix;
        }
    }

    @Override
    public String toString() {
        return (position == null ? "" : position + " ") + severity.prefix + message;
    }
}
