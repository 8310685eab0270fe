package dev.tributary.diagnostic;

import java.util.function.Consumer;
import java.util.function.Predicate;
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
        return of(lines, lines, lines, line -> false);
    }

    /** A log that hands the lines of each level, and those for {@link #status}, to a function. */
    static Log of(Consumer<String> info, Consumer<String> warning, Consumer<String> error, Predicate<String> status) {
        return new Log() {
            @Override
            public void info(String line) {
                info.accept(line);
            }

            @Override
            public void warning(String line) {
                warning.accept(line);
            }

            @Override
            public void error(String line) {
                error.accept(line);
            }

            @Override
            public boolean status(String line) {
                return status.test(line);
            }
        };
    }

    /** A log that changes each line, and then passes it to this one. */
    default Log mapping(UnaryOperator<String> change) {
        return of(
                line -> info(change.apply(line)),
                line -> warning(change.apply(line)),
                line -> error(change.apply(line)),
                line -> status(line.isEmpty() ? line : change.apply(line)));
    }
}
