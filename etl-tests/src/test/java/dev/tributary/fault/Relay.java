package dev.tributary.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.testing.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Stands on loopback between a run and a database server of the tests' own, and makes that seem to fail. */
final class Relay implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("//([^:/]+):(\\d+)/");

    /** The server's URL, through this relay. */
    final String url;

    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Matcher server;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private volatile boolean isDown;
    private volatile boolean hasIgnoredARequest;
    private volatile Pattern unanswered;

    Relay(String url) throws IOException {
        server = ADDRESS.matcher(url);
        if (!server.find()) {
            throw new IllegalArgumentException("the URL has no host and port");
        }
        this.url = url.substring(0, server.start()) + "//127.0.0.1:" + entrance.getLocalPort()
                + url.substring(server.end() - 1);
        inBackground(this::accept);
    }

    /** As if the server had been killed. */
    void stop() {
        isDown = true;
        links.forEach(Link::cut);
    }

    void restart() {
        stop();
        isDown = false;
    }

    boolean hasIgnoredARequest() {
        return hasIgnoredARequest;
    }

    /** As if its cable had been pulled: the connections stay open, and nothing comes back. */
    void fallSilent() {
        isDown = true;
        links.forEach(link -> link.isSilent = true);
    }

    /** The server gets the next request that has this in it, and the connection breaks in place of the answer. */
    void loseTheAnswerTo(String request) {
        unanswered = Pattern.compile(request);
    }

    /** Waits until every client has hung up, and the server has done all that it was asked to. */
    void awaitIdle() {
        Await.until("every connection has ended", links::isEmpty);
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = entrance.accept();
            if (isDown) {
                client.close();
            } else {
                Link link = new Link(client, new Socket(server.group(1), Integer.parseInt(server.group(2))));
                links.add(link);
                inBackground(link::carryRequests);
                inBackground(link::carryAnswers);
            }
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket database;
        private volatile boolean isSilent;
        private volatile boolean losesNextAnswer;

        Link(Socket client, Socket database) throws IOException {
            this.client = client;
            this.database = database;
            client.setTcpNoDelay(true);
            database.setTcpNoDelay(true);
        }

        void carryRequests() throws IOException {
            byte[] bytes = new byte[1 << 16];
            try {
                for (int count; (count = client.getInputStream().read(bytes)) >= 0; ) {
                    Pattern doomed = unanswered;
                    if (doomed != null
                            && doomed.matcher(new String(bytes, 0, count, ISO_8859_1))
                                    .find()) {
                        unanswered = null;
                        losesNextAnswer = true;
                    }
                    if (isSilent) {
                        hasIgnoredARequest = true;
                    } else {
                        database.getOutputStream().write(bytes, 0, count);
                    }
                }
            } finally {
                database.shutdownOutput();
            }
        }

        void carryAnswers() throws IOException {
            byte[] bytes = new byte[1 << 16];
            try {
                for (int count; (count = database.getInputStream().read(bytes)) >= 0 && !losesNextAnswer; ) {
                    answer(bytes, count);
                }
            } finally {
                cut();
            }
        }

        private void answer(byte[] bytes, int count) {
            try {
                if (!isSilent) {
                    client.getOutputStream().write(bytes, 0, count);
                }
            } catch (IOException clientHasGone) {
                // The server is still heard out, since it may be committing.
            }
        }

        void cut() {
            IOUtils.closeQuietly(client, database);
            links.remove(this);
        }
    }

    private static void inBackground(org.apache.commons.io.function.IORunnable work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException closed) {
                        // Every socket here ends that way.
                    }
                },
                "test-relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        stop();
    }
}
