package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import java.io.PrintStream;

/** Progress and summaries go to standard output, and trouble to standard error. */
record ConsoleLog(PrintStream out, PrintStream err) implements Log {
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
