package dev.tributary.problem;

import dev.tributary.diagnostic.Log;
import java.io.Console;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** A log on a terminal, whose last line can be redrawn. It is wiped before any other line is written. */
public final class StatusLine implements Log {
    /** A line that wraps cannot be redrawn. */
    private static final int WIDEST = 79;

    private final Log lines;
    private final PrintWriter terminal;
    private int shown;
    /** Of flows that run side by side, one has the line until it ends. */
    private @Nullable Thread owner;

    public StatusLine(Log lines, PrintWriter terminal) {
        this.lines = lines;
        this.terminal = terminal;
    }

    /** The log with a status line if a person is watching, and otherwise as it is. */
    @SuppressWarnings("SystemConsoleNull")
    public static Log ifOnTerminal(Log log) {
        Console console = System.console();
        return console == null
                        || System.getenv("CI") != null
                        || "dumb".equals(System.getenv("TERM"))
                        || !isReal(console)
                ? log
                : new StatusLine(log, console.writer());
    }

    /** From Java 22, there may be a console though the output goes to a file. */
    private static boolean isReal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }

    @Override
    public synchronized boolean status(String line) {
        if (owner == null || owner.equals(Thread.currentThread())) {
            owner = line.isEmpty() ? null : Thread.currentThread();
            draw(line.substring(0, Math.min(WIDEST, line.length())));
        }
        return true;
    }

    @Override
    public synchronized void info(String line) {
        draw("");
        lines.info(line);
    }

    @Override
    public synchronized void warning(String line) {
        draw("");
        lines.warning(line);
    }

    @Override
    public synchronized void error(String line) {
        draw("");
        lines.error(line);
    }

    private void draw(String line) {
        if (shown > 0 || !line.isEmpty()) {
            terminal.print(line + " ".repeat(Math.max(0, shown - line.length())) + "\r");
            terminal.flush();
        }
        shown = line.length();
    }
}
