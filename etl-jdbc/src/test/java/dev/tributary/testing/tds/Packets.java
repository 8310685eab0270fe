package dev.tributary.testing.tds;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Joins packets into messages, and cuts messages into packets (MS-TDS 2.2.3). */
final class Packets {
    static final int SIZE = 8000;
    private static final int HEADER = 8;
    private static final int LAST = 1;
    private static final int IGNORE = 2;
    private static final int REPLY = 4;

    private final Socket socket;
    private final DataInputStream in;

    /** @param isAbandoned whether the client gave up while it was sending */
    record Message(int type, boolean isAbandoned, TdsInput body) {}

    Packets(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    Message read() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        while (true) {
            int type = in.readUnsignedByte();
            int status = in.readUnsignedByte();
            int length = in.readUnsignedShort();
            in.skipNBytes(4);
            body.write(in.readNBytes(length - HEADER));
            if ((status & LAST) != 0) {
                return new Message(type, (status & IGNORE) != 0, new TdsInput(body.toByteArray()));
            }
        }
    }

    void write(byte[] body) throws IOException {
        for (int from = 0, number = 1; from < body.length; from += SIZE - HEADER, number++) {
            int length = Math.min(SIZE - HEADER, body.length - from);
            ByteBuffer packet = ByteBuffer.allocate(HEADER + length)
                    .put((byte) REPLY)
                    .put((byte) (from + length == body.length ? LAST : 0))
                    .putShort((short) (HEADER + length))
                    .putShort((short) 0)
                    .put((byte) number)
                    .put((byte) 0)
                    .put(body, from, length);
            socket.getOutputStream().write(packet.array());
        }
    }
}
