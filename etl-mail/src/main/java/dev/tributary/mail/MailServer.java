package dev.tributary.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.mail.SmtpConnection.Tls;
import dev.tributary.plan.Mail;
import dev.tributary.runtime.TaskThread;
import dev.tributary.storage.StoredFile;
import jakarta.activation.DataHandler;
import jakarta.activation.DataSource;
import jakarta.activation.FileTypeMap;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.ParameterList;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** Sends mail through Angus Mail. A message goes to all its recipients or to none. */
final class MailServer {
    private static final Pattern UNBROKEN = Pattern.compile("\\S{200}");
    /** As many characters as an encoded word is sure to hold. */
    private static final Pattern WORD = Pattern.compile("(?s).{1,10}");

    /** The answers to a message from someone who has not signed in, or not in the right way. */
    private static final Pattern NOT_SIGNED_IN =
            Pattern.compile("\\b5\\d\\d[ -]5\\.7\\.(30|57)\\b|\\b530[ -]5\\.7\\.0 Auth");

    private static final Duration GOODBYE = Duration.ofSeconds(2);

    private final String host;
    private final int port;
    private final SignIn signIn;
    private final Session session;

    MailServer(String host, int port, Tls tls, SignIn signIn, Duration timeout) {
        this.host = host;
        this.port = port;
        this.signIn = signIn;
        Properties settings = new Properties();
        settings.setProperty("mail.smtp.ssl.enable", String.valueOf(tls == Tls.IMPLICIT));
        settings.setProperty("mail.smtp.starttls.enable", String.valueOf(tls == Tls.STARTTLS));
        settings.setProperty("mail.smtp.starttls.required", String.valueOf(tls == Tls.STARTTLS));
        settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        String millis = Long.toString(Math.max(1, Math.min(timeout.toMillis(), Integer.MAX_VALUE)));
        settings.setProperty("mail.smtp.connectiontimeout", millis);
        settings.setProperty("mail.smtp.timeout", millis);
        settings.setProperty("mail.smtp.writetimeout", millis);
        // An interrupt closes a channel's socket, so a timeout can end a wait for the server.
        settings.setProperty("mail.smtp.usesocketchannels", "true");
        // Otherwise the Message-ID would tell everyone the names of the user and the machine.
        settings.setProperty("mail.from", "tributary@" + host);
        if (signIn.tokens() != null) {
            settings.setProperty("mail.smtp.auth.mechanisms", "XOAUTH2");
        }
        session = Session.getInstance(settings);
    }

    void test() {
        try {
            hangUp(connect());
        } catch (MessagingException failure) {
            throw cannot("connect to", failure);
        }
    }

    void send(Mail mail) {
        Outgoing message = new Outgoing(session);
        Transport transport = null;
        try {
            compose(mail, message);
            transport = connect();
            transport.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException | IOException failure) {
            RunFailure unsent = cannot("send the mail through", failure);
            boolean isRefused = failure instanceof SMTPSendFailedException answer && answer.getReturnCode() > 0;
            throw message.isWritten && !isRefused
                    ? unsent.perhapsDone(
                            " The server had the whole message and may deliver it, so it is not sent again.")
                    : unsent;
        } finally {
            if (transport != null) {
                hangUp(transport);
            }
        }
    }

    /** Knows whether it has all gone out. Only from then on can the server have accepted it. */
    private static final class Outgoing extends MimeMessage {
        private boolean isWritten;

        Outgoing(Session session) {
            super(session);
        }

        @Override
        public void writeTo(OutputStream server, String @Nullable [] hiddenHeaders)
                throws IOException, MessagingException {
            super.writeTo(server, hiddenHeaders);
            isWritten = true;
        }
    }

    /** Waits briefly for the answer to QUIT, since a socket that is closed before that is read resets the connection. */
    private static void hangUp(Transport transport) {
        TaskThread goodbye = new TaskThread(() -> {
            try {
                transport.close();
            } catch (MessagingException gone) {
                // The mail's fate is settled, and a failure now would have it sent again.
            }
        });
        goodbye.supervise(GOODBYE);
        TaskThread.throwIfAny(goodbye.thrown());
    }

    private Transport connect() throws MessagingException {
        Transport transport = session.getTransport("smtp");
        transport.connect(host, port, signIn.credentials().user(), signIn.secret());
        return transport;
    }

    private static void compose(Mail mail, MimeMessage message) throws MessagingException, IOException {
        message.setFrom(MailAddresses.parse(mail.from())[0]);
        message.setRecipients(RecipientType.TO, MailAddresses.parse(mail.to()));
        message.setRecipients(RecipientType.CC, MailAddresses.parse(mail.cc()));
        message.setRecipients(RecipientType.BCC, MailAddresses.parse(mail.bcc()));
        String subject = oneLine(mail.subject());
        // Angus leaves ASCII as it is, though a reader would decode it, or it has no space at which to fold.
        if (subject.contains("=?") || UNBROKEN.matcher(subject).find()) {
            message.setHeader("Subject", encodedWords(subject));
        } else {
            message.setSubject(subject, UTF_8.name());
        }
        if (mail.attachments().isEmpty()) {
            message.setText(mail.text(), UTF_8.name());
        } else {
            message.setContent(withAttachments(mail));
        }
        message.saveChanges();
    }

    private static String encodedWords(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8)) + "?=")
                .collect(Collectors.joining("\r\n "));
    }

    private static MimeMultipart withAttachments(Mail mail) throws MessagingException, IOException {
        MimeBodyPart text = new MimeBodyPart();
        text.setText(mail.text(), UTF_8.name());
        MimeMultipart parts = new MimeMultipart(text);
        for (StoredFile file : mail.attachments()) {
            MimeBodyPart part = new MimeBodyPart();
            part.setDataHandler(new DataHandler(new Attachment(file)));
            // So that no server changes its line ends.
            part.setHeader("Content-Transfer-Encoding", "base64");
            part.setHeader("Content-Disposition", disposition(oneLine(file.name())));
            parts.addBodyPart(part);
        }
        return parts;
    }

    private record Attachment(StoredFile file) implements DataSource {
        @Override
        public InputStream getInputStream() throws IOException {
            return file.storage().open(file.path(), 0);
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            throw new IOException("an attachment is only read");
        }

        @Override
        public String getContentType() {
            return FileTypeMap.getDefaultFileTypeMap().getContentType(file.name());
        }

        @Override
        public String getName() {
            return file.name();
        }
    }

    /** In UTF-8 whatever the machine's charset, which setFileName would use. */
    private static String disposition(String name) {
        ParameterList parameters = new ParameterList();
        parameters.set("filename", name, UTF_8.name());
        return new ContentDisposition("attachment", parameters).toString();
    }

    private static String oneLine(String text) {
        return text.replaceAll("(\\R|\\p{Cntrl})+", " ").strip();
    }

    private RunFailure cannot(String action, Exception failure) {
        Set<String> reasons = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            reasons.add(oneLine(Objects.requireNonNullElse(
                    cause.getMessage(), cause.getClass().getSimpleName())));
        }
        String words = host + ":" + port + ": " + String.join(": ", reasons);
        String fix = failure instanceof AuthenticationFailedException
                        || NOT_SIGNED_IN.matcher(words).find()
                ? signIn.refused(words)
                : "Check the addresses, and the connection's host, port, tls and credentials.";
        return new RunFailure(RunFailure.Kind.CONNECTION, null, "cannot " + action + " " + words + ". " + fix);
    }
}
