package dev.tributary.fault;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Await;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A mail server that goes wrong at one step of the conversation. */
@Tag("slow")
class MailFaultTest extends FaultFixture {
    private enum Trouble {
        STOPS_READING,
        HANGS_UP_AFTER_THE_MESSAGE,
        REFUSES_THE_FIRST_MESSAGE,
        RESETS_AFTER_ACCEPTING,
        ANSWERS_QUIT_LATE,
        IGNORES_QUIT
    }

    private final AtomicInteger received = new AtomicInteger();
    private final List<Socket> clients = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> clientAwaitedTheAnswer = new CompletableFuture<>();
    private ServerSocket server;

    @AfterEach
    void stop() throws IOException {
        server.close();
        clients.forEach(IOUtils::closeQuietly);
    }

    private Result send(Trouble trouble, String timeout, String attributes) throws IOException {
        server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        new Thread(() -> serve(trouble)).start();
        try (Running run =
                project.start("<smtp-connection name='mail' host='127.0.0.1' port='%d' tls='none' timeout='%s'/>"
                                .formatted(server.getLocalPort(), timeout)
                        + "<send-mail connection='mail' from='a@example.com' to='b@example.com' retry-delay='0s' "
                        + attributes + ">Hello</send-mail>")) {
            return run.result();
        }
    }

    private void serve(Trouble trouble) {
        while (!server.isClosed()) {
            try {
                Socket client = server.accept();
                clients.add(client);
                talk(client, trouble);
            } catch (IOException over) {
                // The client has hung up, or the test has ended.
            }
        }
    }

    private void talk(Socket client, Trouble trouble) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
        say(client, "220 ready");
        for (String line = in.readLine(); line != null && !line.equals("DATA"); line = in.readLine()) {
            say(client, "250 ok");
        }
        say(client, "354 go on");
        if (trouble == Trouble.STOPS_READING || in.lines().noneMatch("."::equals)) {
            return;
        }
        boolean isFirst = received.incrementAndGet() == 1;
        if (trouble != Trouble.HANGS_UP_AFTER_THE_MESSAGE) {
            say(client, trouble == Trouble.REFUSES_THE_FIRST_MESSAGE && isFirst ? "451 try later" : "250 accepted");
        }
        if (trouble == Trouble.IGNORES_QUIT) {
            return;
        }
        if (trouble == Trouble.ANSWERS_QUIT_LATE) {
            clientAwaitedTheAnswer.complete("QUIT".equals(in.readLine()) && staysConnected(client));
            say(client, "221 bye");
        }
        client.setSoLinger(trouble == Trouble.RESETS_AFTER_ACCEPTING, 0);
        client.close();
    }

    private static boolean staysConnected(Socket client) throws IOException {
        client.setSoTimeout(200);
        try {
            return client.getInputStream().read() >= 0;
        } catch (SocketTimeoutException waiting) {
            return true;
        }
    }

    private static void say(Socket client, String line) throws IOException {
        client.getOutputStream().write((line + "\r\n").getBytes(US_ASCII));
    }

    /** The attachment is more than the sockets' buffers hold. On a slow machine an earlier step may time out instead. */
    @Test
    void aServerThatStopsReadingEndsTheTask() throws IOException {
        project.write("large.bin", new byte[24 << 20]);
        assertThat(send(Trouble.STOPS_READING, "500ms", "attach='large.bin'")
                        .fails("cannot send the mail")
                        .log())
                .containsIgnoringCase("timed out")
                .doesNotContain("may deliver");
    }

    @Test
    void aMessageThatMayHaveBeenAcceptedIsNotSentAgain() throws IOException {
        send(Trouble.HANGS_UP_AFTER_THE_MESSAGE, "1h", "retries='3' on-error='handled'")
                .succeeds("may deliver it, so it is not sent again");
        assertThat(received).hasValue(1);
    }

    @Test
    void aMessageThatWasRefusedIsSentAgain() throws IOException {
        send(Trouble.REFUSES_THE_FIRST_MESSAGE, "1h", "retries='3'").succeeds("451 try later");
        assertThat(received).hasValue(2);
    }

    /** The reset may overtake the answer, so the task may not know that it succeeded. */
    @Test
    void aFailureToSayGoodbyeSendsNothingAgain() throws IOException {
        send(Trouble.RESETS_AFTER_ACCEPTING, "1h", "retries='3' on-error='handled'")
                .succeeds();
        assertThat(received).hasValue(1);
    }

    @Test
    void theAnswerToQuitIsAwaited() throws IOException {
        send(Trouble.ANSWERS_QUIT_LATE, "1h", "").succeeds();
        assertThat(clientAwaitedTheAnswer).succeedsWithin(Await.PATIENCE).isEqualTo(true);
    }

    @Test
    void aServerThatIgnoresQuitIsLeft() throws IOException {
        send(Trouble.IGNORES_QUIT, "1h", "retries='3'").succeeds();
        assertThat(received).hasValue(1);
    }

    /** On a slow machine the time may be up before the server's acceptance is read, which fails the task. */
    @Test
    void aTimeoutWhileSayingGoodbyeSendsNothingAgain() throws IOException {
        send(Trouble.IGNORES_QUIT, "1h", "timeout='1500ms' retries='3' on-error='handled'")
                .succeeds();
        assertThat(received).hasValue(1);
    }
}
