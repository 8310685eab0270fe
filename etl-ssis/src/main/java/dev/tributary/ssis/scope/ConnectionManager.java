package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A connection of SSIS. It becomes a connection or a path's parameter when something first uses it. */
public final class ConnectionManager {
    private static final Pattern FOLDER =
            Pattern.compile("^\\s*(\"(?:[A-Za-z]:|\\\\\\\\)[^\"]*)\\\\\\\\([^\"\\\\]*\")");
    private static final Pattern MARK = Pattern.compile("\0(\\d+)\0");
    private static final Map<String, String> SETTINGS = Map.of(
            "ServerName",
            "Data Source",
            "InitialCatalog",
            "Initial Catalog",
            "UserName",
            "User ID",
            "Password",
            "Password",
            "SmtpServer",
            "SmtpServer");

    private final Dts node;
    private final Place home;
    private final String name;
    private final String id;
    private final Map<String, String> expressions = new LinkedHashMap<>();
    private final Map<String, String> parameters = new HashMap<>();
    private final List<Variable> marked = new ArrayList<>();
    private String declared = "";
    private String remark = "";

    ConnectionManager(Dts node, Place home) {
        this(node, home, node.name(), node.get("DTSID"));
    }

    private ConnectionManager(Dts node, Place home, String name, String id) {
        this.node = node;
        this.home = home;
        this.name = name;
        this.id = id.replaceFirst(":\\w+$", "");
        node.all("PropertyExpression").stream()
                .filter(property -> !property.text().isBlank())
                .forEach(property -> expressions.put(property.name(), property.text()));
    }

    /** One of a project whose .conmgr file is not at hand. */
    static ConnectionManager absent(String name, String id, Place home) {
        return new ConnectionManager(Dts.ABSENT, home, name.startsWith("{") ? "database" : name, id);
    }

    boolean isCalled(String reference) {
        return name.equals(reference) || (!id.isEmpty() && id.equalsIgnoreCase(reference.replaceFirst(":\\w+$", "")));
    }

    /** Declares a project's connection whether or not it is used, so that project.xml does not depend on its packages. */
    void share() {
        try {
            if (kind().matches("OLEDB|ODBC|ADO.*") && !isExcel()) {
                database(home);
            } else if (kind().matches("(?:MULTI)?(?:FLAT)?FILE|EXCEL") && expressions.isEmpty()) {
                path(home);
            }
        } catch (Unconvertible reportedAtEachUse) {
            declared = "";
        }
    }

    public String name() {
        return name;
    }

    public String kind() {
        return node.get("CreationName");
    }

    /** Whether its .conmgr file was left out of the import. */
    public boolean isAbsent() {
        return !node.exists();
    }

    public Dts settings() {
        if (!node.exists()) {
            throw new Unconvertible("Its connection \"" + name
                    + "\" is in no file that was imported. Import the package with its project's .conmgr files.");
        }
        return node.data();
    }

    public ConnectionString saved() {
        return new ConnectionString(node.data().get("ConnectionString"));
    }

    public boolean isExcel() {
        return kind().equals("EXCEL")
                || saved().get("Extended Properties").toLowerCase(Locale.ROOT).contains("excel");
    }

    /** The file's path as it was saved. */
    public String savedPath() {
        return isExcel() ? saved().get("Data Source") : settings().get("ConnectionString");
    }

    /** The file or folder, as the text of an attribute. */
    public String path(Place user) {
        if (isAbsent()) {
            user.note("The connection \"" + name + "\" is not in the imported files. Set its path.");
            return path(user, "");
        }
        return path(user, savedPath());
    }

    public String path(Place user, String usual) {
        List<String> others = expressions.keySet().stream()
                .filter(property -> !property.matches("ConnectionString|ExcelFilePath|ServerName|Description|Name"))
                .toList();
        if (!others.isEmpty()) {
            throw new Unconvertible("An expression sets " + String.join(", ", others) + " of \"" + name
                    + "\", which cannot vary here. Give it a fixed value.");
        }
        String expression = Stream.of("ExcelFilePath", "ServerName", "ConnectionString")
                .filter(expressions::containsKey)
                .map(expressions::get)
                .findFirst()
                .orElse("");
        if (expression.isEmpty()) {
            return "${" + parameter("path", usual) + "}";
        }
        Expressions inPackage = user.root().expressions();
        if (isExcel() && !expressions.containsKey("ExcelFilePath") && !expressions.containsKey("ServerName")) {
            String path = "REGEX_EXTRACT(" + inPackage.translate(expression) + ", '(?i)Data Source=([^;]*)')";
            return "${" + inPackage.computed(name, "string", path) + "}";
        }
        Matcher folder = FOLDER.matcher(expression);
        return folder.find()
                ? "${" + parameter("folder", Expressions.unquote(folder.group(1) + '"')) + "}/"
                        + inPackage.path('"' + folder.group(2) + expression.substring(folder.end()), name)
                : inPackage.path(expression, name);
    }

    private String parameter(String what, String usual) {
        return parameters.computeIfAbsent(
                what,
                key -> home.document()
                        .declare(
                                Names.identifier(name) + "." + what,
                                new Tag("parameter")
                                        .set("default", Passwords.isIn(usual) ? "" : Tag.literal(usual), "")
                                        .set("description", Place.describe(node), "")));
    }

    /** Whether SSIS kept one session for all its tasks. */
    public boolean isRetained() {
        return node.data().is("Retain");
    }

    public boolean hasExpressions() {
        return !expressions.isEmpty();
    }

    public boolean isSqlServer() {
        return !node.exists() || saved().url(kind()).startsWith("jdbc:sqlserver:");
    }

    /** The name of its {@code jdbc-connection}. */
    public String database(Place user) {
        if (node.exists()
                && (isExcel()
                        || !kind().matches("OLEDB|ODBC|ADO.*")
                        || saved().get("Provider").startsWith("MSOLAP"))) {
            throw new Unconvertible("Its connection \"" + name
                    + "\" is not to a relational database. Read or write that data in another way.");
        }
        if (declared.isEmpty()) {
            ConnectionString settings = evaluated();
            String url = settings.url(kind());
            if (url.isEmpty()) {
                remark = "The kind of database behind \"" + name
                        + "\" is not in the imported files. Set its JDBC URL, and its user if it needs one.";
            }
            boolean varies = MARK.matcher(url).find();
            Tag connection = new Tag("jdbc-connection")
                    .set("url", varies ? fill(url) : "${" + parameter("url", url) + "}")
                    .set("user", fill(settings.user()), "");
            if (settings.needsPassword()) {
                connection.set(
                        "password",
                        "${"
                                + home.document()
                                        .declare(
                                                Names.identifier(name) + ".password",
                                                new Tag("parameter").set("secret", true))
                                + "}");
            }
            declared = home.document().declare(Names.identifier(name), connection);
        }
        if (isRetained() && user != home) {
            user.note("SSIS kept one session on \"" + name + "\". Here a temporary table does not outlive its task.");
        }
        if (!remark.isEmpty() && user != home) {
            user.note(remark);
        }
        return declared;
    }

    /** The name of its {@code smtp-connection}. */
    public String mailServer(Place user) {
        if (isAbsent()) {
            user.note("The connection \"" + name
                    + "\" is not in the imported files. Set its host, and check its port and TLS.");
            if (declared.isEmpty()) {
                declared = home.document()
                        .declare(
                                Names.identifier(name),
                                new Tag("smtp-connection").set("host", "${" + parameter("host", "") + "}"));
            }
            return declared;
        }
        ConnectionString settings = evaluated();
        if (settings.isOn("UseWindowsAuthentication")) {
            user.note(
                    "\"" + name + "\" logged in as the Windows user. Give its smtp-connection a user and a password.");
        }
        if (declared.isEmpty()) {
            declared = home.document()
                    .declare(
                            Names.identifier(name),
                            new Tag("smtp-connection")
                                    .set("host", fill(settings.get("SmtpServer")))
                                    .set("port", 25)
                                    .set("tls", settings.isOn("EnableSsl") ? "starttls" : "none", "starttls"));
        }
        return declared;
    }

    /** A variable stands as a mark until {@link #fill}, so that one which holds the password is never declared. */
    private ConnectionString evaluated() {
        String whole = expressions.get("ConnectionString");
        ConnectionString settings = whole == null ? saved() : new ConnectionString(withMarks(whole, true));
        if (settings.url(kind()).isEmpty() && !saved().url(kind()).isEmpty()) {
            settings.put("Provider", saved().get("Provider", "Driver"));
        }
        expressions.forEach((property, expression) -> {
            if (SETTINGS.containsKey(property)) {
                settings.put(
                        SETTINGS.get(property), property.equals("Password") ? "set" : withMarks(expression, false));
            }
        });
        return settings;
    }

    private String withMarks(String expression, boolean isWhole) {
        List<Expressions.Piece> pieces = home.expressions()
                .pieces(expression)
                .orElseThrow(() -> new Unconvertible("An expression computes the connection \"" + name
                        + "\". Build its JDBC URL from parameters by hand."));
        StringBuilder text = new StringBuilder();
        for (Expressions.Piece piece : pieces) {
            Variable variable = piece.variable();
            if (variable == null) {
                text.append(piece.text());
            } else if (isWhole && (pieces.size() == 1 || piece.text().contains("="))) {
                if (home.document().isAssigned(variable.original())) {
                    throw new Unconvertible(
                            "A task sets the connection string of \"" + name + "\". Make it set a JDBC URL instead.");
                }
                remark = "The connection string in " + variable.original() + " is now the URL of \"" + name
                        + "\". Set that instead.";
                text.append(piece.text().isEmpty() ? node.data().get("ConnectionString") : piece.text());
            } else {
                text.append('\0').append(marked.size()).append('\0');
                marked.add(variable);
            }
        }
        return text.toString();
    }

    private String fill(String text) {
        return MARK.matcher(Tag.literal(text))
                .replaceAll(mark -> Matcher.quoteReplacement(
                        "${" + marked.get(Integer.parseInt(mark.group(1))).name() + "}"));
    }
}
