package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;

/** A connection to a database, declared when it is first used. */
final class DatabaseConnection {
    private final ConnectionManager manager;
    private final ConnectionExpressions computed;
    private String declared = "";
    private String remark = "";

    DatabaseConnection(ConnectionManager manager) {
        this.manager = manager;
        computed = new ConnectionExpressions(manager);
    }

    /** The name of its {@code jdbc-connection}. */
    String declare(Place user) {
        if (manager.node.exists()
                && (manager.isExcel()
                        || !manager.kind().matches("OLEDB|ODBC|ADO.*")
                        || manager.saved().get("Provider").startsWith("MSOLAP"))) {
            throw new Unconvertible("Its connection \"" + manager.name()
                    + "\" is not to a relational database. Read or write that data in another way.");
        }
        if (declared.isEmpty()) {
            ConnectionString settings = computed.evaluated();
            String url = settings.url(manager.kind());
            remark = computed.remark();
            if (url.isEmpty()) {
                remark = "The kind of database behind \"" + manager.name()
                        + "\" is not in the imported files. Set its JDBC URL, and its user if it needs one.";
            }
            boolean varies = ConnectionExpressions.varies(url);
            Tag connection = new Tag("jdbc-connection")
                    .set("url", varies ? computed.fill(url) : "${" + manager.parameter("url", url) + "}")
                    .set("user", computed.fill(settings.user()), "");
            if (settings.needsPassword()) {
                connection.set(
                        "password",
                        "${"
                                + manager.home
                                        .document()
                                        .declare(
                                                Names.identifier(manager.name()) + ".password",
                                                new Tag("parameter").set("secret", true))
                                + "}");
            }
            declared = manager.home.document().declare(Names.identifier(manager.name()), connection);
        }
        if (manager.isRetained() && user != manager.home) {
            user.note("SSIS kept one session on \"" + manager.name()
                    + "\". Here a temporary table does not outlive its task.");
        }
        if (!remark.isEmpty() && user != manager.home) {
            user.note(remark);
        }
        return declared;
    }
}
