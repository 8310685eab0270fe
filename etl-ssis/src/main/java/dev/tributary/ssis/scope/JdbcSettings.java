package dev.tributary.ssis.scope;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a connection string means in JDBC.
 *
 * @param url empty if there is none, as for an ODBC data source's name
 * @param remarks what is left to do, and the settings that have no counterpart
 */
record JdbcSettings(String url, String user, boolean needsPassword, List<String> remarks) {
    /** They concern pools, cursors or the provider's own workings, and change neither a result nor its safety. */
    private static final String[] WITHOUT_EFFECT = """
            Persist Security Info, Persist Sensitive, Auto Translate, OLE DB Services, Pooling, Min Pool Size, \
            Max Pool Size, Minimum Pool Size, Maximum Pool Size, Connection Lifetime, Load Balance Timeout, \
            Pool Blocking Period, Connection Reset, Enlist, MARS Connection, MarsConn, Multiple Active Result Sets, \
            Asynchronous Processing, Use Procedure for Prepare, Tag with column collation when possible, \
            Type System Version, Description, Version""".split(", ");

    private static final Pattern NOT_IN_A_URL = Pattern.compile("[^\\w\0.,:/-]+");

    enum Product {
        MARIADB("mariadb"),
        MYSQL("mysql"),
        POSTGRESQL("npgsql|postgres|pgnp|psqlodbc"),
        SQL_SERVER("sqlncli|sqloledb|msoledbsql|sqlclient|sql server|sql native client|ado\\.net:sql$"),
        ORACLE("oraoledb|msdaora|oracle"),
        SQLITE("sqlite"),
        OTHER("");

        private final Pattern provider;

        Product(String provider) {
            this.provider = Pattern.compile(provider);
        }

        static Product of(ConnectionString settings, String kind) {
            String provider = providerOf(settings, kind);
            return Stream.of(values())
                    .filter(product -> product.provider.matcher(provider).find())
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** {@code kind} is the connection manager's, which names an ADO.NET provider. */
    static String providerOf(ConnectionString settings, String kind) {
        return (settings.get("Provider") + " " + settings.get("Driver") + " " + kind).toLowerCase(Locale.ROOT);
    }

    static JdbcSettings of(ConnectionString settings, String kind) {
        List<String> remarks = new ArrayList<>();
        String server = settings.get(
                "Data Source", "Address", "Addr", "Network Address", "Server", "Host", "Server Name", "DBQ");
        String database = settings.get("Initial Catalog", "Database", "DB");
        String user = settings.get("User ID", "UID", "User", "User Name");
        boolean hasPassword =
                !settings.get("Password", "PWD", "Jet OLEDB:Database Password").isEmpty();
        boolean needsPassword = hasPassword || !user.isEmpty();
        String url = switch (Product.of(settings, kind)) {
            case SQL_SERVER -> {
                SqlServerUrl sqlServer = new SqlServerUrl(settings, providerOf(settings, kind), remarks);
                user = sqlServer.takesUser() ? user : "";
                needsPassword &= sqlServer.takesPassword();
                yield sqlServer.to(server, database);
            }
            case POSTGRESQL -> "jdbc:postgresql:" + address(server, database, settings) + postgresOptions(settings);
            case MYSQL -> "jdbc:mysql:" + address(server, database, settings) + mysqlOptions(settings);
            case MARIADB -> "jdbc:mariadb:" + address(server, database, settings) + mariaDbOptions(settings);
            case ORACLE -> oracle(server.replaceFirst("^[^@]*@", ""), remarks);
            case SQLITE -> "jdbc:sqlite:" + (server.isEmpty() ? database : server);
            case OTHER -> {
                if (server.matches("(?i).*\\.(accdb|mdb)")) {
                    // Everyone is Admin in Access, without a password.
                    needsPassword = hasPassword;
                    yield "jdbc:ucanaccess://" + server.replace('\\', '/');
                }
                remarks.add(
                        "The kind of database is not in the imported files. Set its JDBC URL, and its user if it needs one.");
                yield "";
            }
        };
        settings.get(WITHOUT_EFFECT);
        if (!url.isEmpty() && !settings.unasked().isEmpty()) {
            remarks.add("The URL has nothing for " + String.join(", ", settings.unasked())
                    + " of the connection string. Add the driver's own property for any that matters.");
        }
        return new JdbcSettings(url, user, needsPassword, remarks);
    }

    private static String address(String servers, String database, ConnectionString settings) {
        String port = settings.get("Port");
        return Stream.of((servers.isEmpty() ? "localhost" : servers).split("\\s*,\\s*"))
                .map(host -> port.isEmpty() || host.matches(".*:\\d+") ? host : host + ":" + port)
                .collect(Collectors.joining(",", "//", "/" + encoded(database)));
    }

    private static String postgresOptions(ConnectionString settings) {
        return query(
                "sslmode=" + ConnectionString.plain(settings.get("SSL Mode")).replace("verify", "verify-"),
                "sslrootcert=" + encoded(settings.get("Root Certificate")),
                "currentSchema=" + encoded(settings.get("Search Path")),
                "options=" + encoded(settings.get("Options")),
                "connectTimeout=" + settings.get("Timeout", "Connect Timeout"),
                "ApplicationName=" + encoded(settings.get("Application Name")));
    }

    /** Its JDBC driver uses no TLS unless it is told to. */
    private static String mariaDbOptions(ConnectionString settings) {
        String unverified = settings.isOn("ForceTLS") ? "trust" : "";
        return query("sslMode=" + (settings.isOn("SSLVerify") ? "verify-full" : unverified));
    }

    private static String mysqlOptions(ConnectionString settings) {
        String written = ConnectionString.plain(settings.get("SSL Mode"));
        String mode = switch (written) {
            case "none" -> "DISABLED";
            case "verifyca" -> "VERIFY_CA";
            case "verifyfull", "verifyidentity" -> "VERIFY_IDENTITY";
            default -> written.toUpperCase(Locale.ROOT);
        };
        String seconds = settings.get("Connect Timeout", "Connection Timeout");
        boolean asksForKey = settings.isOn("Allow Public Key Retrieval", "Get Server Public Key");
        return query(
                "sslMode=" + mode,
                "connectTimeout=" + (seconds.isEmpty() ? "" : seconds + "000"),
                asksForKey ? "allowPublicKeyRetrieval=true" : "");
    }

    private static String oracle(String server, List<String> remarks) {
        if (!server.matches("(?s).*[(/:].*")) {
            remarks.add(
                    "Oracle's server may be named by an alias in tnsnames.ora. Set the environment variable TNS_ADMIN to that file's folder.");
        }
        return "jdbc:oracle:thin:@" + server;
    }

    /** Leaves out the options that have no value. */
    private static String query(String... options) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        Stream.of(options).filter(option -> option.matches(".+=.+")).forEach(query::add);
        return query.toString();
    }

    private static String encoded(String value) {
        return NOT_IN_A_URL.matcher(value).replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
    }
}
