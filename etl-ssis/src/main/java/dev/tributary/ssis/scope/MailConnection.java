package dev.tributary.ssis.scope;

import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;

/** A connection to a mail server, declared when it is first used. */
final class MailConnection {
    private final ConnectionManager manager;
    private final ConnectionExpressions computed;
    private String declared = "";

    MailConnection(ConnectionManager manager) {
        this.manager = manager;
        computed = new ConnectionExpressions(manager);
    }

    /** The name of its {@code smtp-connection}. */
    String declare(Place user) {
        if (manager.isAbsent()) {
            user.note("The connection \"" + manager.name()
                    + "\" is not in the imported files. Set its host, and check its port and TLS.");
            if (declared.isEmpty()) {
                declared = manager.home
                        .document()
                        .declare(
                                Names.identifier(manager.name()),
                                new Tag("smtp-connection").set("host", "${" + manager.parameter("host", "") + "}"));
            }
            return declared;
        }
        ConnectionString settings = computed.evaluated();
        if (settings.isOn("UseWindowsAuthentication")) {
            user.note("\"" + manager.name()
                    + "\" logged in as the Windows user. Give its smtp-connection a user and a password.");
        }
        if (declared.isEmpty()) {
            declared = manager.home
                    .document()
                    .declare(
                            Names.identifier(manager.name()),
                            new Tag("smtp-connection")
                                    .set("host", computed.fill(settings.get("SmtpServer")))
                                    .set("port", 25)
                                    .set("tls", settings.isOn("EnableSsl") ? "starttls" : "none", "starttls"));
        }
        return declared;
    }
}
