package dev.tributary.mail;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.store.FolderException;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.tributary.testing.Await;
import jakarta.mail.internet.MimeMessage;
import java.util.List;

/** A mail server on loopback, as the connection "mail". */
public final class Mailbox implements AutoCloseable {
    private final GreenMail server;

    public Mailbox() {
        ServerSetup setup = ServerSetupTest.SMTP.dynamicPort();
        setup.setServerStartupTimeout(Await.PATIENCE.toMillis());
        server = new GreenMail(setup);
        server.start();
    }

    public String connection() {
        return "<smtp-connection name='mail' host='127.0.0.1' port='"
                + server.getSmtp().getPort() + "' tls='none'/>";
    }

    /** All that has come since the last call. */
    public List<MimeMessage> take() throws FolderException {
        List<MimeMessage> received = List.of(server.getReceivedMessages());
        server.purgeEmailFromAllMailboxes();
        return received;
    }

    public MimeMessage takeOnly() throws FolderException {
        List<MimeMessage> received = take();
        assertThat(received).hasSize(1);
        return received.get(0);
    }

    /** As it was sent, headers and all. */
    public static String textOf(MimeMessage mail) {
        return GreenMailUtil.getWholeMessage(mail);
    }

    @Override
    public void close() {
        server.stop();
    }
}
