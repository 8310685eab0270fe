package dev.tributary.task.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** One output of a program, as lines of UTF-8. It never waits, since a program that is left behind may hold it open. */
final class OutputLines {
    /** A longer line is passed on in pieces, so that no output fills the heap. */
    private static final int LONGEST_LINE = 4 << 20;

    private final InputStream stream;
    private final Consumer<String> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private byte last;

    OutputLines(InputStream stream, Consumer<String> lines) {
        this.stream = stream;
        this.lines = lines;
    }

    /** Passes on the whole lines that have come, and tells whether anything had. */
    boolean readWhatHasCome() throws IOException {
        byte[] bytes = stream.readNBytes(stream.available());
        for (byte next : bytes) {
            if (next != '\r' && next != '\n') {
                line.write(next);
            }
            if (next == '\r' || (next == '\n' && last != '\r') || line.size() > LONGEST_LINE) {
                endLine();
            }
            last = next;
        }
        return bytes.length > 0;
    }

    /** All that a program wrote has come by the time that it has ended. */
    void readTheRest() throws IOException {
        readWhatHasCome();
        if (line.size() > 0) {
            endLine();
        }
    }

    private void endLine() {
        lines.accept(line.toString(UTF_8));
        line.reset();
    }
}
