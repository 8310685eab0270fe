package dev.tributary.spark.hadoop;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads a Hadoop file from any position. */
final class HadoopChannel implements SeekableByteChannel {
    private final FSDataInputStream stream;
    private final ReadableByteChannel reading;
    private final long size;

    HadoopChannel(FSDataInputStream stream, long size) {
        this.stream = stream;
        this.size = size;
        reading = Channels.newChannel(stream);
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return reading.read(target);
    }

    @Override
    public long position() throws IOException {
        return stream.getPos();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        stream.seek(position);
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean isOpen() {
        return reading.isOpen();
    }

    @Override
    public void close() throws IOException {
        reading.close();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }
}
