package dev.tributary.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.outline.RowTotals;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file of one run: lines of name=value, which only that run adds to. It holds a lock on the file, which the system
 * takes back if it is killed. These are java.io's files, since an interrupt would close a channel.
 */
final class RunFile implements Closeable {
    private static final String FORMAT = "1";
    private static final int LARGEST = 1 << 20;
    /** Far beyond the text, since Windows lets nobody read what is locked. */
    private static final long LOCKED_BYTE = 1L << 30;

    private final FileOutputStream out;
    private final StringBuilder unwritten = new StringBuilder();

    RunFile(File file, String id, Instant started, List<String> packages) throws IOException {
        out = new FileOutputStream(file, true);
        try {
            out.getChannel().tryLock(LOCKED_BYTE, 1, false);
        } catch (IOException noLocks) {
            // Some network file systems have none. There it looks killed until it ends.
        }
        add("format", FORMAT).add("id", id).add("started", started.toEpochMilli());
        for (String name : packages) {
            add("package", name);
        }
    }

    void begin() throws IOException {
        flush();
    }

    void resume(String earlierRun) throws IOException {
        add("resumes", earlierRun).flush();
    }

    /** The outcome comes last, so that a file that has it has the rest. */
    void end(String outcome, Duration took, RowTotals rows, @Nullable String failedAt) throws IOException {
        if (failedAt != null) {
            add("failedAt", failedAt);
        }
        add("millis", took.toMillis()).add("read", rows.read()).add("written", rows.written());
        add("outcome", outcome).flush();
    }

    private RunFile add(String name, Object value) {
        unwritten.append(name).append('=');
        for (char letter : value.toString().toCharArray()) {
            unwritten.append(Character.isISOControl(letter) ? '?' : letter);
        }
        unwritten.append('\n');
        return this;
    }

    private void flush() throws IOException {
        out.write(unwritten.toString().getBytes(UTF_8));
        unwritten.setLength(0);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    /** Null if it is damaged, gone, or of a later format. */
    static @Nullable PastRun read(File file) {
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            // Asked first, so that a run which ends meanwhile is not taken for killed.
            boolean isHeld = isHeld(in.getChannel());
            byte[] bytes = new byte[(int) Math.min(in.length(), LARGEST)];
            in.readFully(bytes);
            return parse(new String(bytes, UTF_8), isHeld);
        } catch (IOException | NumberFormatException damaged) {
            return null;
        }
    }

    private static boolean isHeld(FileChannel channel) throws IOException {
        // An empty file may be about to be locked.
        try (FileLock free = channel.size() == 0 ? null : channel.tryLock(LOCKED_BYTE, 1, true)) {
            return free == null;
        } catch (OverlappingFileLockException inThisProcess) {
            return true;
        } catch (IOException noLocks) {
            return false;
        }
    }

    private static @Nullable PastRun parse(String text, boolean isHeld) {
        Map<String, String> fields = new HashMap<>();
        List<String> packages = new ArrayList<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            int equals = line.indexOf('=');
            if (equals < 0 || line.chars().anyMatch(Character::isISOControl)) {
                return null;
            }
            fields.put(line.substring(0, equals), line.substring(equals + 1));
            if (line.startsWith("package=")) {
                packages.add(line.substring(equals + 1));
            }
        }
        String id = fields.get("id");
        String outcome = fields.get("outcome");
        if (!FORMAT.equals(fields.get("format")) || id == null || (outcome != null && !outcome.matches("[a-z]+"))) {
            return null;
        }
        return new PastRun(
                id,
                Instant.ofEpochMilli(number("started", fields)),
                outcome != null ? outcome : isHeld ? PastRun.RUNNING : PastRun.KILLED,
                packages,
                fields.get("resumes"),
                outcome == null ? null : Duration.ofMillis(number("millis", fields)),
                outcome == null ? null : new RowTotals(number("read", fields), number("written", fields)),
                fields.get("failedAt"));
    }

    private static long number(String name, Map<String, String> fields) {
        return Long.parseLong(fields.getOrDefault(name, ""));
    }
}
