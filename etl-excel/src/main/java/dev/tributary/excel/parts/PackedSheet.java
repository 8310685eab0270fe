package dev.tributary.excel.parts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The XML of a sheet, deflated in blocks on the workers. Blocks that each end on a byte make one stream, so the head,
 * whose widths are known last, can still be put first. Their size is fixed, so that the file does not depend on batches.
 */
public final class PackedSheet implements AutoCloseable {
    private static final int BLOCK = 128 << 10;
    /** What deflate writes when it is flushed. */
    private static final byte[] END_OF_BLOCK = {0, 0, -1, -1};

    private final WorkAhead<byte[]> deflating;
    private final Spool blocks;
    private final CRC32 checksum = new CRC32();
    private byte[] block = new byte[BLOCK];
    private int filled;
    private long size;
    private long packedSize;
    private byte[] head = new byte[0];

    public PackedSheet(Resources resources) {
        deflating = resources.workAhead();
        blocks = new Spool(List.of(Type.BINARY), resources);
    }

    public void write(byte[] xml, int length) {
        checksum.update(xml, 0, length);
        size += length;
        for (int from = 0; from < length; ) {
            int count = Math.min(length - from, BLOCK - filled);
            System.arraycopy(xml, from, block, filled, count);
            from += count;
            filled += count;
            if (filled == BLOCK) {
                submit();
            }
        }
    }

    public void endRows() {
        submit();
        block = new byte[0];
        deflating.drain(this::store);
    }

    /** Puts XML before and after the rows. */
    public void enclose(String start, String end) {
        head = start.getBytes(UTF_8);
        byte[] xml = end.getBytes(UTF_8);
        checksum.update(xml);
        size += xml.length;
        store(deflate(xml, xml.length, true));
    }

    /** Whether a packed part ends with the block that closes our rows and the sheet at once. */
    static boolean endsPlainly(InputStream packed, long size) throws IOException {
        byte[] xml = "</sheetData></worksheet>".getBytes(UTF_8);
        byte[] ending = ArrayUtils.addAll(END_OF_BLOCK, deflate(xml, xml.length, true));
        IOUtils.skipFully(packed, Math.max(0, size - ending.length));
        return Arrays.equals(packed.readAllBytes(), ending);
    }

    /** Sets the entry's sizes and checksum, and gives its packed bytes. */
    InputStream describeIn(ZipEntry entry) {
        byte[] first = deflate(head, head.length, false);
        entry.setSize(head.length + size);
        entry.setCompressedSize(first.length + packedSize);
        // A CRC is linear: that of head and body is the body's, changed as the head would change as many zeros.
        entry.setCrc(checksum.getValue() ^ beforeZeros(head) ^ beforeZeros(new byte[0]));
        Iterator<InputStream> rest =
                Stream.generate(this::takeBlock).limit(blocks.size()).iterator();
        return new SequenceInputStream(
                new ByteArrayInputStream(first), new SequenceInputStream(IteratorUtils.asEnumeration(rest)));
    }

    private InputStream takeBlock() {
        Vector packed = requireNonNull(blocks.poll()).column(0);
        return new ByteArrayInputStream(packed.bytes(), packed.start(0), packed.length(0));
    }

    private long beforeZeros(byte[] start) {
        CRC32 crc = new CRC32();
        crc.update(start);
        byte[] zeros = new byte[BLOCK];
        for (long left = size; left > 0; left -= BLOCK) {
            crc.update(zeros, 0, (int) Math.min(left, BLOCK));
        }
        return crc.getValue();
    }

    private void submit() {
        byte[] xml = block;
        int length = filled;
        block = new byte[BLOCK];
        filled = 0;
        deflating.submit(length, () -> deflate(xml, length, false), this::store);
    }

    private void store(byte[] packed) {
        VectorBuilder value = new VectorBuilder(1);
        value.appendBytes(packed);
        blocks.add(new Batch(1, value.build()));
        packedSize += packed.length;
    }

    private static byte[] deflate(byte[] xml, int length, boolean isLast) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            deflater.setInput(xml, 0, length);
            if (isLast) {
                deflater.finish();
            }
            // More than deflate ever needs, so one call does it all.
            byte[] room = new byte[length + length / 4 + 64];
            return Arrays.copyOf(room, deflater.deflate(room, 0, room.length, Deflater.SYNC_FLUSH));
        } finally {
            deflater.end();
        }
    }

    @Override
    public void close() {
        deflating.close();
        blocks.close();
    }
}
