package dev.tributary.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;

/** Makes log messages of what scripts and drivers print themselves, which would otherwise break a log of JSON. */
final class StrayOutput extends OutputStream {
    private static final int LONGEST_LINE = 1 << 20;

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> level;

    private StrayOutput(Consumer<String> level) {
        this.level = level;
    }

    static PrintStream to(Consumer<String> level) {
        return new PrintStream(new StrayOutput(level), false, UTF_8);
    }

    @Override
    public void write(int next) {
        line.write(next);
        if (next == '\n' || line.size() == LONGEST_LINE) {
            close();
        }
    }

    /** Ends the line. */
    @Override
    public void close() {
        String text = line.toString(UTF_8).stripTrailing();
        line.reset();
        if (!text.isEmpty()) {
            level.accept(text);
        }
    }
}
