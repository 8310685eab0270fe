package dev.tributary.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Log;
import java.io.PrintStream;
import java.util.Set;

/** Progress and summaries go to standard output, and trouble to standard error. */
record ConsoleLog(PrintStream out, PrintStream err) implements Log {
    /** Without a locale, as under cron, Java would write ? for all but ASCII. UTF-8 loses nothing there. */
    static ConsoleLog standard() {
        return Set.of("ANSI_X3.4-1968", "US-ASCII").contains(System.getProperty("native.encoding"))
                ? new ConsoleLog(new PrintStream(System.out, true, UTF_8), new PrintStream(System.err, true, UTF_8))
                : new ConsoleLog(System.out, System.err);
    }

    @Override
    public void info(String line) {
        out.println(line);
    }

    @Override
    public void warning(String line) {
        err.println(line);
    }

    @Override
    public void error(String line) {
        err.println(line);
    }
}
