package dev.tributary.statestore;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.spill.SpillFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** An entry's data on its way to or from a store, in memory while it is small. Closing the stream does nothing. */
final class StateData extends OutputStream {
    /** In Base64, that fits a line of a store. */
    private static final int PART = 48_000;

    private static final int MOST_HELD = 1 << 20;

    private final Path tempDirectory;
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
    private @Nullable FileChannel spilled;
    private long length;

    StateData(Path tempDirectory) {
        this.tempDirectory = tempDirectory;
    }

    /** The digest of some parts and one more. That of none is "". */
    static String digest(String ofEarlier, String part) {
        return StateNames.checksum(ofEarlier + part);
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
        tail.write(bytes, from, count);
        if (tail.size() >= MOST_HELD) {
            try {
                spilled = spilled == null ? SpillFile.openNameless(tempDirectory) : spilled;
                tail.writeTo(Channels.newOutputStream(spilled.position(spilled.size())));
                tail.reset();
            } catch (IOException failure) {
                throw cannotUse(failure);
            }
        }
        length += count;
    }

    /** Throws an {@link IllegalArgumentException} if it is not one. */
    void addPart(String part) {
        byte[] bytes = Base64.getDecoder().decode(part);
        write(bytes, 0, bytes.length);
    }

    /** All that was written. Only the latest stream may be read. */
    InputStream open() {
        InputStream held = new ByteArrayInputStream(tail.toByteArray());
        try {
            return spilled == null
                    ? held
                    : new BufferedInputStream(
                            new SequenceInputStream(
                                    CloseShieldInputStream.wrap(Channels.newInputStream(spilled.position(0))), held),
                            1 << 16);
        } catch (IOException failure) {
            throw cannotUse(failure);
        }
    }

    int partCount() {
        return Math.toIntExact((length + PART - 1) / PART);
    }

    Iterator<String> parts() {
        InputStream bytes = open();
        return IntStream.range(0, partCount())
                .mapToObj(part -> {
                    try {
                        return Base64.getEncoder().encodeToString(bytes.readNBytes(PART));
                    } catch (IOException failure) {
                        throw cannotUse(failure);
                    }
                })
                .iterator();
    }

    private RunFailure cannotUse(IOException failure) {
        return RunFailure.cannot("keep state in the temporary folder " + tempDirectory, failure);
    }

    void discard() {
        IOUtils.closeQuietly(spilled);
    }
}
