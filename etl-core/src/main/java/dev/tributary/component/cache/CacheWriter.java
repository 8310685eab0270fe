package dev.tributary.component.cache;

import dev.tributary.data.Batch;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.storage.StoredFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Encodes batches in parallel, and writes them as frames to a file that appears at the commit. */
final class CacheWriter implements Operator {
    private final StagedFile file;
    private final Projection chosen;
    private final CacheRows codec;
    private final WorkAhead<CacheRows.Encoded> encoding;
    private byte[] body = new byte[2 * CacheFormat.FRAME_BYTES];
    private int bodyLength;
    private int bodyRows;
    private long frames;
    private long rows;

    CacheWriter(OperatorContext context, StoredFile target, Projection chosen, CacheHeader header) {
        file = context.transaction().write(target, StagedFile.Mode.REPLACE);
        file.findsRowsBy(CacheWriter::hasRows);
        this.chosen = chosen;
        codec = new CacheRows(header.schema());
        encoding = context.resources().workAhead();
        byte[] start = new byte[CacheFormat.MAGIC.length() + Integer.BYTES];
        CacheFormat.view(start)
                .put(CacheFormat.MAGIC.getBytes(StandardCharsets.ISO_8859_1))
                .putInt(CacheFormat.VERSION);
        file.write(start);
        RowBlock described = header.encode();
        writeFrame(described.bytes(), described.length(), 0);
    }

    private static boolean hasRows(StoredFile old) {
        try (CacheFile cache = new CacheFile(old)) {
            cache.readHeader();
            return cache.next() != null;
        } catch (RunFailure unreadable) {
            return old.status().size() > 0;
        }
    }

    @Override
    public void accept(int input, Batch batch) {
        Batch kept = chosen.apply(batch);
        encoding.submit(kept.valueBytes(), () -> codec.encode(kept), this::append);
    }

    @Override
    public boolean advance() {
        encoding.drain(this::append);
        if (bodyRows > 0) {
            flush();
        }
        Words.put(body, 0, rows);
        writeFrame(body, Long.BYTES, 0);
        return false;
    }

    private void append(CacheRows.Encoded encoded) {
        int from = 0;
        int[] ends = encoded.ends();
        for (int end : ends) {
            if (++bodyRows == CacheFormat.FRAME_ROWS || bodyLength + end - from >= CacheFormat.FRAME_BYTES) {
                copy(encoded.bytes(), from, end);
                flush();
                from = end;
            }
        }
        copy(encoded.bytes(), from, ends[ends.length - 1]);
    }

    private void copy(byte[] bytes, int from, int to) {
        if (bodyLength + to - from > body.length) {
            body = Arrays.copyOf(body, bodyLength + to - from);
        }
        System.arraycopy(bytes, from, body, bodyLength, to - from);
        bodyLength += to - from;
    }

    private void flush() {
        writeFrame(body, bodyLength, bodyRows);
        rows += bodyRows;
        bodyLength = 0;
        bodyRows = 0;
    }

    private void writeFrame(byte[] bytes, int length, int frameRows) {
        byte[] head = new byte[CacheFormat.FRAME_HEAD];
        ByteBuffer fields =
                CacheFormat.view(head).putInt(length).putInt(frameRows).putInt(CacheFormat.checksum(bytes, length));
        fields.putInt(CacheFormat.headChecksum(head, frames++));
        file.write(head);
        file.write(bytes, 0, length);
    }

    @Override
    public void close() {
        encoding.close();
    }
}
