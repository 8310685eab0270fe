package dev.tributary.testing.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;

/** One connection, from its login to its end, which rolls back what it left open. */
record Conversation(StandIn server, Socket socket, int id) implements Runnable {
    private static final int BATCH = 1;
    private static final int CALLS = 3;
    private static final int ATTENTION = 6;
    private static final int BULK = 7;

    /** Where two options are, and then those: version 16, and no encryption. */
    private static final byte[] PRELOGIN = {0, 0, 11, 0, 6, 1, 0, 17, 0, 1, -1, 16, 0, 0x10, 0, 0, 0, 2};

    private static final int PASSWORD_FIELD = 44;
    private static final int DATABASE_FIELD = 68;

    @Override
    public void run() {
        try (socket) {
            TdsSession session = new TdsSession(server, id);
            TdsSession.CURRENT.set(session);
            try (Connection store = session.store) {
                converse(session, new Packets(socket));
                store.rollback();
            } catch (RuntimeException | SQLException bug) {
                server.complain(bug);
            }
        } catch (IOException | SQLException ended) {
            // The client has hung up, or the server is closing.
        }
    }

    private void converse(TdsSession session, Packets packets) throws IOException, SQLException {
        packets.read();
        packets.write(PRELOGIN);
        logIn(session, packets.read().body());
        packets.write(session.reply.finish());
        Requests requests = new Requests(session);
        try {
            while (true) {
                Packets.Message message = packets.read();
                session.reply = new TdsReply();
                try {
                    answer(message, requests, session.reply);
                } catch (Interpreter.Waiting waiting) {
                    answer(packets.read(), requests, session.reply);
                }
                packets.write(session.reply.finish());
            }
        } catch (SqlError lostConnection) {
            // Injected.
        } finally {
            session.transaction.end(false);
            server.locks.values().removeIf(session::equals);
        }
    }

    private static void answer(Packets.Message message, Requests requests, TdsReply reply) throws SQLException {
        if (message.isAbandoned()) {
            reply.done(TdsReply.DONE, TdsReply.ERROR, "", 0);
            return;
        }
        switch (message.type()) {
            case BATCH -> requests.batch(message.body());
            case CALLS -> requests.calls(message.body());
            case BULK -> requests.bulk(message.body());
            case ATTENTION -> reply.done(TdsReply.DONE, TdsReply.ATTENTION, "", 0);
            default -> throw new NotUnderstood("a message of type " + message.type());
        }
    }

    private void logIn(TdsSession session, TdsInput login) {
        byte[] password = field(login, PASSWORD_FIELD);
        for (int at = 0; at < password.length; at++) {
            int swapped = Byte.toUnsignedInt(password[at]) ^ 0xA5;
            password[at] = (byte) (swapped << 4 | swapped >> 4);
        }
        String database = new String(field(login, DATABASE_FIELD), UTF_16LE);
        if (new String(password, UTF_16LE).equals(StandIn.PASSWORD)) {
            session.database = server.catalog.database(database.isEmpty() ? "master" : database).name;
            session.reply.login(session.database);
        } else {
            session.reply.error(new SqlError(18_456, 14, SqlError.Ends.CONNECTION, "Login failed."));
            session.reply.done(TdsReply.DONE, TdsReply.ERROR, "", 0);
        }
    }

    private static byte[] field(TdsInput login, int place) {
        int offset = login.at(place).count(2);
        int characters = login.count(2);
        return login.at(offset).bytes(2 * characters);
    }
}
