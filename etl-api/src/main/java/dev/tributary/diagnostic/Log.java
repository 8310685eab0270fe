package dev.tributary.diagnostic;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Where a run's messages go, one line at a time. */
public interface Log {
    void info(String line);

    void warning(String line);

    void error(String line);

    /** Shows a line in place of the last such line, or wipes that with an empty one. False if this log cannot. */
    default boolean status(String line) {
        return false;
    }

    /** A log that treats lines of every level alike. */
    static Log to(Consumer<String> lines) {
        return new Log() {
            @Override
            public void info(String line) {
                lines.accept(line);
            }

            @Override
            public void warning(String line) {
                lines.accept(line);
            }

            @Override
            public void error(String line) {
                lines.accept(line);
            }
        };
    }

    /** A log that changes each line, and then passes it to this one. */
    default Log mapping(UnaryOperator<String> change) {
        Log target = this;
        return new Log() {
            @Override
            public void info(String line) {
                target.info(change.apply(line));
            }

            @Override
            public void warning(String line) {
                target.warning(change.apply(line));
            }

            @Override
            public void error(String line) {
                target.error(change.apply(line));
            }

            @Override
            public boolean status(String line) {
                return target.status(line.isEmpty() ? line : change.apply(line));
            }
        };
    }
}
