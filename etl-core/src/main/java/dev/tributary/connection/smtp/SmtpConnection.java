package dev.tributary.connection.smtp;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.Environment;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.TimeSpan;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Says how to reach a mail server.")
@Element("smtp-connection")
public record SmtpConnection(
        @Doc("The server's name.") Expanded host,

        @Doc("By default 587, or 465 for `implicit` and 25 for `none`.") @Nullable
        Expanded port,

        @Doc("The user's name, if the server wants one.") @Nullable
        Expanded user,

        @Doc("The password. It is never printed.") @Nullable Expanded password,

        @Doc("The id of a `<server>` in Maven's settings.xml that has the user and the password.") @Nullable
        Expanded server,

        @Doc("How the connection is protected. The server's certificate and name are always verified.")
        @Default("starttls")
        Tls tls,

        @Doc("How long the server may be silent, or take nothing in.") @Default("1m")
        TimeSpan timeout)
        implements Connection {

    public enum Tls {
        STARTTLS(587),
        IMPLICIT(465),
        NONE(25);

        private final int usualPort;

        Tls(int usualPort) {
            this.usualPort = usualPort;
        }
    }

    @Override
    public void check(Binder binder) {
        int number = portNumber();
        Credentials credentials = binder.environment().credentials(user, password, server);
        if (!Stream.of(host, port, user, password, server).allMatch(value -> value == null || value.isKnown())) {
            binder.unchecked("it depends on a value that is not known yet.");
        } else if (binder.mayConnect()) {
            try {
                new MailServer(host.text(), number, tls, credentials, timeout.duration()).test();
                binder.environment().session().log().info(binder.label() + ": connected to " + host + ":" + number);
            } catch (RunFailure failure) {
                throw new Mistake(failure.reason());
            }
        }
    }

    public MailServer open(Environment environment) {
        return new MailServer(
                host.text(), portNumber(), tls, environment.credentials(user, password, server), timeout.duration());
    }

    private int portNumber() {
        if (port == null || !port.isKnown()) {
            return tls.usualPort;
        }
        if (!port.text().strip().matches("[1-9]\\d{0,4}")
                || Integer.parseInt(port.text().strip()) > 65_535) {
            throw new Mistake(Wording.quoted(port.text()) + " is not a port. Write a number from 1 to 65535.");
        }
        return Integer.parseInt(port.text().strip());
    }
}
