package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.xml.Tag;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection of SSIS. It becomes a connection or a path's parameter when something first uses it. */
public final class ConnectionManager {
    private static final Pattern FOLDER =
            Pattern.compile("^\\s*(\"(?:[A-Za-z]:|\\\\\\\\)[^\"]*)\\\\\\\\([^\"\\\\]*\")");
    private static final String DATABASES = "OLEDB|ODBC|ADO.*";

    private final Dts node;
    private final DtsScope home;
    private final String name;
    private final String id;
    private final Map<String, String> expressions;
    private final Map<String, String> parameters = new HashMap<>();
    private final Map<String, String> declared = new HashMap<>();

    /** The node is absent for one of a project whose .conmgr file is not at hand. */
    ConnectionManager(Dts node, DtsScope home, String name, String id) {
        this.node = node;
        this.home = home;
        this.name = name;
        this.id = id.replaceFirst(":\\w+$", "");
        expressions = node.propertyExpressions();
    }

    boolean isCalled(String reference) {
        return name.equals(reference) || (!id.isEmpty() && id.equalsIgnoreCase(reference.replaceFirst(":\\w+$", "")));
    }

    /** Declares a project's connection whether or not it is used, so that project.xml does not depend on its packages. */
    void share() {
        try {
            if (kind().matches(DATABASES) && !isExcel()) {
                database(home);
            } else if (kind().matches("(?:MULTI)?(?:FLAT)?FILE|EXCEL") && expressions.isEmpty()) {
                path(home);
            }
        } catch (Unconvertible reportedAtEachUse) {
            // Each task that uses it becomes unsupported, and says why.
        }
    }

    public String name() {
        return name;
    }

    public String kind() {
        return node.get("CreationName");
    }

    public boolean isAbsent() {
        return !node.exists();
    }

    public Dts settings() {
        refuseIf(
                isAbsent(),
                "Its connection \"" + name
                        + "\" is in no file that was imported. Import the package with its project's .conmgr files.");
        return node.data();
    }

    ConnectionString saved() {
        return new ConnectionString(node.data().get("ConnectionString"));
    }

    public boolean isExcel() {
        return kind().equals("EXCEL")
                || saved().get("Extended Properties").toLowerCase(Locale.ROOT).contains("excel");
    }

    public boolean isSqlServer() {
        return isAbsent() || JdbcSettings.Product.of(saved(), kind()) == JdbcSettings.Product.SQL_SERVER;
    }

    /** Whether SSIS kept one session for all its tasks. */
    public boolean isRetained() {
        return node.data().is("Retain");
    }

    public boolean hasExpressions() {
        return !expressions.isEmpty();
    }

    public String savedPath() {
        return isExcel() ? saved().get("Data Source") : settings().get("ConnectionString");
    }

    /** The file or folder, as the text of an attribute: a parameter, or what its expression gives. */
    public String path(DtsScope user) {
        if (isAbsent()) {
            user.note("The connection \"" + name + "\" is not in the imported files. Set its path.");
            return parameter("path", "");
        }
        Set<String> others = new LinkedHashSet<>(expressions.keySet());
        others.removeAll(List.of("ConnectionString", "ExcelFilePath", "ServerName", "Description", "Name"));
        refuseIf(
                !others.isEmpty(),
                "An expression sets " + String.join(", ", others) + " of \"" + name
                        + "\", which cannot vary here. Give it a fixed value.");
        String ofFile = expressions.getOrDefault("ExcelFilePath", expressions.get("ServerName"));
        String expression = ofFile == null ? expressions.get("ConnectionString") : ofFile;
        if (expression == null) {
            return parameter("path", savedPath());
        }
        DtsExpressions inPackage = user.root().expressions();
        if (isExcel() && ofFile == null) {
            String path = "REGEX_EXTRACT(" + inPackage.translate(expression) + ", '(?i)Data Source=([^;]*)')";
            return inPackage.computed(name, path);
        }
        Matcher folder = FOLDER.matcher(expression);
        return folder.find()
                ? parameter("folder", DtsExpressions.unquote(folder.group(1) + '"')) + "/"
                        + inPackage.path('"' + folder.group(2) + expression.substring(folder.end()), name)
                : inPackage.path(expression, name);
    }

    /** Declares a parameter for one of its settings, and returns the text of an attribute that uses it. */
    String parameter(String setting, String usual) {
        Tag parameter = new Tag("parameter")
                .set("default", Passwords.isIn(usual) ? "" : Tag.literal(usual), "")
                .set("description", Document.describe(node), "");
        return Naming.expanded(
                parameters.computeIfAbsent(setting, first -> home.document().declare(name, "." + setting, parameter)));
    }

    /** The name of its {@code jdbc-connection}. */
    public String database(DtsScope user) {
        boolean isRelational = !isExcel()
                && kind().matches(DATABASES)
                && !saved().get("Provider").startsWith("MSOLAP");
        refuseIf(
                !isAbsent() && !isRelational,
                "Its connection \"" + name
                        + "\" is not to a relational database. Read or write that data in another way.");
        String given = declare("jdbc", () -> server().toJdbc());
        if (isRetained() && user != home) {
            user.note("SSIS kept one session on \"" + name + "\". Here a temporary table does not outlive its task.");
        }
        return given;
    }

    /** The name of its {@code smtp-connection}. */
    public String mailServer(DtsScope user) {
        if (isAbsent()) {
            user.note("The connection \"" + name
                    + "\" is not in the imported files. Set its host, and check its port and TLS.");
            return declare("smtp", () -> new Tag("smtp-connection").set("host", parameter("host", "")));
        }
        ServerConnection server = server();
        if (server.settings.isOn("UseWindowsAuthentication")) {
            user.note(
                    "\"" + name + "\" logged in as the Windows user. Give its smtp-connection a user and a password.");
        }
        return declare("smtp", server::toSmtp);
    }

    private ServerConnection server() {
        return new ServerConnection(this, home, node.data(), expressions);
    }

    private String declare(String protocol, Supplier<Tag> element) {
        return declared.computeIfAbsent(protocol, first -> home.document().declare(name, "", element.get()));
    }
}
