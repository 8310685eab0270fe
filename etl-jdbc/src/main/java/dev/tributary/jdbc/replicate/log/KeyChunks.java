package dev.tributary.jdbc.replicate.log;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.jdbc.read.BatchBuffer;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.TaskThread;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of any number of keys, which is read as chunks of SQL. It goes to disk when memory is short. Once it is finished
 * any thread may read it.
 */
final class KeyChunks implements AutoCloseable {
    /** No text in PostgreSQL has this character. */
    static final String SEPARATOR = "\0";

    private final Resources resources;
    private final BatchBuffer pending = new BatchBuffer(1);
    private final Spool chunks;
    private @Nullable ExternalSort sort;
    private int nextInSpool;

    KeyChunks(Resources resources) {
        this.resources = resources;
        chunks = new Spool(List.of(Type.STRING), resources);
    }

    /** Takes a key's values as text, with a {@link #SEPARATOR} between them. */
    void add(String key) {
        pending.column(0).appendString(key);
        if (pending.isFull(resources.limits())) {
            flush();
        }
    }

    /** Brings all that it holds under the memory budget. */
    void flush() {
        if (!pending.isEmpty()) {
            Batch keys = pending.take();
            sort = sort == null ? new ExternalSort(List.of(Type.STRING), resources) : sort;
            sort.add(keys, () -> KeyEncoder.of(Type.STRING, Collation.BINARY).apply(keys.column(0)));
        }
    }

    void finish() {
        flush();
        List<String[]> chunk = new ArrayList<>();
        long bytes = 0;
        String last = null;
        for (Batch sorted; sort != null && (sorted = sort.next()) != null; ) {
            TaskThread.stopIfCancelled();
            Vector keys = sorted.column(1);
            for (int row = 0; row < keys.size(); row++) {
                String key = keys.getString(row);
                if (!key.equals(last)) {
                    chunk.add(key.split(SEPARATOR, -1));
                    bytes += key.length();
                    last = key;
                }
                if (chunk.size() >= resources.limits().batchRows()
                        || bytes >= resources.limits().batchBytes()) {
                    store(chunk);
                    bytes = 0;
                }
            }
        }
        store(chunk);
    }

    private void store(List<String[]> chunk) {
        if (!chunk.isEmpty()) {
            VectorBuilder sql = new VectorBuilder(1);
            sql.appendString(IntStream.range(0, chunk.get(0).length)
                    .mapToObj(column -> arrayOf(chunk, column))
                    .collect(joining(", ")));
            chunk.clear();
            chunks.add(Batch.of(1, sql));
        }
    }

    /** A value is escaped for the array, and then for an E string, which no setting of the server changes. */
    private static String arrayOf(List<String[]> keys, int column) {
        return keys.stream()
                .map(key -> key[column]
                        .replace("\\", "\\\\\\\\")
                        .replace("\"", "\\\\\"")
                        .replace("'", "''"))
                .collect(joining("\",\"", "E'{\"", "\"}'::text[]"));
    }

    int size() {
        // The spools of all tables share a budget, which is for one thread at a time.
        synchronized (resources) {
            return chunks.size();
        }
    }

    /** An array of text for each column of the key, with commas between. It is quickest in order. */
    String get(int chunk) {
        synchronized (resources) {
            while (true) {
                int present = nextInSpool;
                Batch sql = chunks.rotate();
                nextInSpool = (present + 1) % chunks.size();
                if (present == chunk) {
                    return sql.column(0).getString(0);
                }
            }
        }
    }

    @Override
    public void close() {
        if (sort != null) {
            sort.close();
        }
        chunks.close();
    }
}
