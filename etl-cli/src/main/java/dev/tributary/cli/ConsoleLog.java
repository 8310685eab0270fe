package dev.tributary.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Log;
import java.io.PrintStream;
import java.util.Set;

/** Progress and summaries go to standard output, and trouble to standard error. */
final class ConsoleLog {
    private ConsoleLog() {}

    static Log of(PrintStream out, PrintStream err) {
        return Log.of(out::println, err::println, err::println, line -> false);
    }

    /** Without a locale, as under cron, Java would write ? for all but ASCII. UTF-8 loses nothing there. */
    static Log standard() {
        return Set.of("ANSI_X3.4-1968", "US-ASCII").contains(System.getProperty("native.encoding"))
                ? of(new PrintStream(System.out, true, UTF_8), new PrintStream(System.err, true, UTF_8))
                : of(System.out, System.err);
    }
}
