package dev.tributary.problem;

import dev.tributary.diagnostic.Log;
import java.io.Console;
import java.io.PrintWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A log on a terminal, whose last line can be redrawn. It is wiped before any other line is written. */
public final class StatusLine {
    /** A line that wraps cannot be redrawn. */
    private static final int WIDEST = 79;

    private final PrintWriter terminal;
    private int shown;
    /** Of flows that run side by side, one has the line until it ends. */
    private @Nullable Thread owner;

    private StatusLine(PrintWriter terminal) {
        this.terminal = terminal;
    }

    public static Log on(PrintWriter terminal, Log lines) {
        StatusLine last = new StatusLine(terminal);
        return Log.of(
                last.wipedFor(lines::info), last.wipedFor(lines::warning), last.wipedFor(lines::error), last::status);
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
                : on(console.writer(), log);
    }

    /** From Java 22, there may be a console though the output goes to a file. */
    private static boolean isReal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }

    private synchronized boolean status(String line) {
        if (owner == null || owner.equals(Thread.currentThread())) {
            owner = line.isEmpty() ? null : Thread.currentThread();
            draw(line.substring(0, Math.min(WIDEST, line.length())));
        }
        return true;
    }

    private Consumer<String> wipedFor(Consumer<String> level) {
        return line -> {
            synchronized (this) {
                draw("");
                level.accept(line);
            }
        };
    }

    private void draw(String line) {
        if (shown > 0 || !line.isEmpty()) {
            terminal.print(line + " ".repeat(Math.max(0, shown - line.length())) + "\r");
            terminal.flush();
        }
        shown = line.length();
    }
}
