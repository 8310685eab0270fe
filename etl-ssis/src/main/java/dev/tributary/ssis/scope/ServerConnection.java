package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.regex.Matcher.quoteReplacement;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes the element for a connection to a server, from its connection string and its property expressions. */
final class ServerConnection {
    private static final Pattern MARK = Pattern.compile("\0(\\d+)\0");
    private static final Map<String, String> SETTINGS = Map.of(
            "ServerName", "Data Source",
            "InitialCatalog", "Initial Catalog",
            "UserName", "User ID",
            "Password", "Password",
            "SmtpServer", "SmtpServer");

    private final ConnectionManager manager;
    private final DtsScope home;
    private final List<DtsVariable> marked = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();

    /** A variable stands in it as a mark until {@link #fill}, so that one which holds the password is never declared. */
    final ConnectionString settings;

    ServerConnection(ConnectionManager manager, DtsScope home, Dts data, Map<String, String> expressions) {
        this.manager = manager;
        this.home = home;
        String whole = expressions.get("ConnectionString");
        settings = new ConnectionString(whole == null ? data.get("ConnectionString") : withMarks(whole, true));
        if (JdbcSettings.Product.of(settings, manager.kind()) == JdbcSettings.Product.OTHER) {
            settings.put("Provider", manager.saved().get("Driver", "Provider"));
        }
        if (data.is("ConnectUsingManagedIdentity")) {
            settings.put("Authentication", "ActiveDirectoryManagedIdentity");
        }
        // The designer saves a count of 1 for every connection.
        if (!data.get("ConnectRetryCount", "1").equals("1")) {
            List.of("ConnectRetryCount", "ConnectRetryInterval").forEach(retry -> settings.put(retry, data.get(retry)));
        }
        expressions.forEach((property, text) -> {
            if (SETTINGS.containsKey(property)) {
                settings.put(SETTINGS.get(property), property.equals("Password") ? "set" : withMarks(text, false));
            } else if (!property.equals("ConnectionString")) {
                remarks.add("The expression for its " + property + " is left out.");
            }
        });
    }

    Tag toJdbc() {
        JdbcSettings jdbc = JdbcSettings.of(settings, manager.kind());
        Tag connection = new Tag("jdbc-connection")
                .set("url", varies(jdbc.url()) ? fill(jdbc.url()) : manager.parameter("url", jdbc.url()))
                .set("user", fill(jdbc.user()), "");
        remarks.addAll(jdbc.remarks());
        remarks.forEach(one -> connection.add(Document.note("Connection \"" + manager.name() + "\": " + fill(one))));
        if (jdbc.needsPassword()) {
            Tag secret = new Tag("parameter").set("secret", true);
            connection.set("password", Naming.expanded(home.document().declare(manager.name(), ".password", secret)));
        }
        return connection;
    }

    Tag toSmtp() {
        return new Tag("smtp-connection")
                .set("host", fill(settings.get("SmtpServer")))
                .set("port", 25)
                .set("tls", settings.isOn("EnableSsl") ? null : "none");
    }

    private String withMarks(String expression, boolean isWhole) {
        String name = '"' + manager.name() + '"';
        List<DtsExpressions.Piece> pieces = home.expressions()
                .pieces(expression)
                .orElseThrow(() -> new Unconvertible("An expression computes the connection " + name
                        + ". Build its JDBC URL from parameters by hand."));
        StringBuilder text = new StringBuilder();
        for (DtsExpressions.Piece piece : pieces) {
            DtsVariable variable = piece.variable();
            if (variable == null) {
                text.append(piece.text());
            } else if (isWhole && (pieces.size() == 1 || piece.text().contains("="))) {
                refuseIf(
                        home.document().isAssigned(variable.original()),
                        "A task sets the connection string of " + name + ". Make it set a JDBC URL instead.");
                remarks.add("The connection string in " + variable.original() + " is now its URL. Set that instead.");
                text.append(piece.text().isEmpty() ? manager.settings().get("ConnectionString") : piece.text());
            } else {
                text.append('\0').append(marked.size()).append('\0');
                marked.add(variable);
            }
        }
        return text.toString();
    }

    private String fill(String text) {
        return MARK.matcher(Tag.literal(text)).replaceAll(mark -> {
            DtsVariable variable = marked.get(Integer.parseInt(mark.group(1)));
            return quoteReplacement(Naming.expanded(variable.name()));
        });
    }

    static boolean varies(String text) {
        return MARK.matcher(text).find();
    }
}
