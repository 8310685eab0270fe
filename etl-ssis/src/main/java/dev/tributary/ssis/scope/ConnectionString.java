package dev.tributary.ssis.scope;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The settings of an OLE DB, ADO.NET or ODBC connection string, and the JDBC URL that they mean. */
public final class ConnectionString {
    private static final Pattern SETTING =
            Pattern.compile("([^=;]+)=\\s*(?:\"((?:[^\"]|\"\")*+)\"|'((?:[^']|'')*+)'|\\{([^}]*)}(?=;|$)|([^;]*))");

    private final Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    ConnectionString(String text) {
        SETTING.matcher(text)
                .results()
                .forEach(found -> settings.put(
                        found.group(1).strip(),
                        IntStream.rangeClosed(2, 5)
                                .mapToObj(found::group)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse("")
                                .strip()));
    }

    void put(String key, String value) {
        settings.put(key, value);
    }

    /** The first of these settings that it has, or empty. */
    public String get(String... keys) {
        return Stream.of(keys)
                .map(key -> settings.getOrDefault(key, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    boolean isOn(String... keys) {
        return get(keys).matches("(?i)true|yes|sspi|mandatory|strict");
    }

    String user() {
        return isIntegrated() ? "" : get("User ID", "UID", "User", "Username", "User Name");
    }

    boolean needsPassword() {
        return !isIntegrated()
                && (!get("Password", "PWD").isEmpty()
                        || (!user().isEmpty() && !get("Provider").matches("(?i).*(ACE|Jet).*")));
    }

    private boolean isIntegrated() {
        return isOn("Integrated Security", "Trusted_Connection");
    }

    /** Empty if the kind of database cannot be told, as from an ODBC data source's name. {@code kind} is the manager's. */
    String url(String kind) {
        String driver = (get("Provider", "Driver") + " " + kind).toLowerCase(Locale.ROOT);
        String server = get("Data Source", "Server", "Host", "Address", "DBQ");
        String database = get("Initial Catalog", "Database");
        String address = "//" + server + (get("Port").isEmpty() ? "" : ":" + get("Port")) + "/" + database;
        if (driver.matches(".*(mysql|mariadb).*")) {
            return (driver.contains("mariadb") ? "jdbc:mariadb:" : "jdbc:mysql:") + address;
        }
        if (driver.matches(".*(npgsql|postgres|pgnp).*")) {
            return "jdbc:postgresql:" + address;
        }
        if (driver.matches(".*(sqlncli|sqloledb|msoledbsql|sqlclient|sql server).*")) {
            return sqlServer(server, database);
        }
        if (driver.matches(".*(oraoledb|msdaora|oracle).*")) {
            return "jdbc:oracle:thin:@" + server.replaceFirst("^[^@]*@", "");
        }
        if (driver.contains("sqlite")) {
            return "jdbc:sqlite:" + (server.isEmpty() ? database : server);
        }
        return server.matches("(?i).*\\.(accdb|mdb)") ? "jdbc:ucanaccess://" + server.replace('\\', '/') : "";
    }

    private String sqlServer(String server, String database) {
        String host = server.replaceFirst("(?i)^(tcp|np|lpc):", "")
                .replaceFirst("(?i)^(\\.|\\(local\\)|)(?=$|[\\\\,])", "localhost")
                .replaceFirst("\\s*,\\s*", ":");
        return "jdbc:sqlserver://" + host
                + (database.isEmpty() ? "" : ";databaseName=" + database)
                + (isIntegrated() ? ";integratedSecurity=true" : "")
                + (get("Authentication").isEmpty()
                        ? ""
                        : ";authentication=" + get("Authentication").replace(" ", ""))
                + (isOn("TrustServerCertificate", "Trust Server Certificate") ? ";trustServerCertificate=true" : "");
    }
}
