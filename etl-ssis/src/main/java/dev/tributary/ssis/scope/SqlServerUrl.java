package dev.tributary.ssis.scope;

import dev.tributary.database.SqlServerName;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the settings of Microsoft's OLE DB, ADO.NET and ODBC clients as the properties of its JDBC driver. */
final class SqlServerUrl {
    /** The keywords of each property that takes its value unchanged. The first is the driver's. */
    private static final List<String> AS_THEY_ARE = List.of("""
            applicationIntent; failoverPartner; connectRetryCount; connectRetryInterval; \
            queryTimeout, Command Timeout, General Timeout; packetSize; serverSpn; hostNameInCertificate; \
            serverCertificate; iPAddressPreference; columnEncryptionSetting, Column Encryption; enclaveAttestationUrl; \
            enclaveAttestationProtocol, Attestation Protocol; workstationID, WSID; applicationName, App""".split("; "));

    private static final List<String> SWITCHES =
            List.of("multiSubnetFailover", "transparentNetworkIPResolution", "replication");
    private static final List<String> METHODS = List.of(
            "SqlPassword",
            "ActiveDirectoryPassword",
            "ActiveDirectoryIntegrated",
            "ActiveDirectoryInteractive",
            "ActiveDirectoryServicePrincipal",
            "ActiveDirectoryManagedIdentity",
            "ActiveDirectoryDefault");

    private static final Pattern ENCRYPTS_BY_DEFAULT =
            Pattern.compile("msoledbsql(19|2\\d)|odbc driver (18|19|2\\d)|microsoft\\.data\\.sqlclient");
    private static final Pattern AZURE =
            Pattern.compile("(?i)\\.(database\\.windows\\.net|azuresynapse\\.net|fabric\\.microsoft\\.com)\\b");
    private static final String LONGEST_LOGIN = "65535";

    private final ConnectionString settings;
    private final String provider;
    private final List<String> remarks;
    private final String method;
    private final boolean isIntegrated;
    private final StringBuilder url = new StringBuilder("jdbc:sqlserver://");

    SqlServerUrl(ConnectionString settings, String provider, List<String> remarks) {
        this.settings = settings;
        this.provider = provider;
        this.remarks = remarks;
        method = methodOf(settings.get("Authentication"));
        isIntegrated = settings.isOn("Integrated Security", "Trusted Connection") && method.isEmpty();
    }

    private String methodOf(String written) {
        String plain = ConnectionString.plain(written).replaceFirst("msi$", "managedidentity");
        if (plain.isEmpty() || plain.equals("notspecified")) {
            return "";
        }
        if (ServerConnection.varies(written)) {
            remarks.add("A variable says how to sign in. Give it one of " + String.join(", ", METHODS) + ".");
            return written;
        }
        return METHODS.stream().filter(plain::equalsIgnoreCase).findFirst().orElseGet(() -> {
            remarks.add("The driver cannot sign in by " + written
                    + ", so it takes what Azure's tools or the environment have.");
            return "ActiveDirectoryDefault";
        });
    }

    boolean takesUser() {
        return !isIntegrated && !method.endsWith("Integrated");
    }

    boolean takesPassword() {
        return takesUser() && !method.matches(".*(Interactive|Identity|Default)");
    }

    /** Empty if the driver cannot reach such a server. */
    String to(String server, String database) {
        if (SqlServerName.isLocalDb(server)) {
            remarks.add(
                    "The driver cannot reach LocalDB, which has no TCP port. Attach the database to SQL Server Express, and set the URL.");
            return "";
        }
        if (server.matches("(?i)(np:|lpc:|\\\\\\\\).*")
                || !settings.get("Network Library", "Network", "Net").matches("(?i)|dbmssocn|tcp")) {
            remarks.add("The driver has only TCP. Enable that on the server.");
        }
        String port = settings.get("Port");
        url.append(SqlServerName.inUrl((server.isEmpty() ? "." : server) + (port.isEmpty() ? "" : "," + port)));
        add("databaseName", database);
        signIn();
        encrypt(AZURE.matcher(server).find());
        String seconds = settings.get("Connect Timeout", "Connection Timeout", "Login Timeout", "Timeout");
        // To the driver, 0 means its default.
        add("loginTimeout", seconds.equals("0") ? LONGEST_LOGIN : seconds);
        SWITCHES.forEach(property -> add(property, switchOf(property)));
        for (String keywords : AS_THEY_ARE) {
            String[] names = keywords.split(", ");
            add(names[0], settings.get(names));
        }
        if (settings.get("Failover Partner").contains(",")) {
            remarks.add("The driver takes no port in failoverPartner. Name the partner's instance instead.");
        }
        return url.toString();
    }

    private void signIn() {
        add("authentication", method);
        if (isIntegrated) {
            add("integratedSecurity", "true");
            remarks.add(
                    "It signs in as the user who runs it. On Windows that needs Microsoft's mssql-jdbc_auth DLL on the PATH, and elsewhere a ticket from kinit. With a user like DOMAIN\\name and a password it needs neither.");
        } else if (method.matches(".*(Identity|Default)")) {
            remarks.add(
                    "This sign-in needs com.azure:azure-identity beside the driver. A user must be the identity's client id, and not its object id.");
        } else if (method.endsWith("Integrated")) {
            remarks.add(
                    "It signs in to Entra as the user who runs it. For a server with Windows logins only, write integratedSecurity=true instead of authentication.");
        }
    }

    /**
     * The driver encrypts and checks the certificate unless it is told not to. Older clients do neither unless they
     * are told to, and take any certificate from a server that insists on encryption.
     */
    private void encrypt(boolean isAzure) {
        String[] keywords = {"Encrypt", "Use Encryption for Data"};
        boolean isOld = !ENCRYPTS_BY_DEFAULT.matcher(provider).find() && method.isEmpty() && !isAzure;
        String mode = settings.get(keywords).equalsIgnoreCase("strict") ? "strict" : switchOf(keywords);
        mode = mode.isEmpty() ? String.valueOf(!isOld) : mode;
        String trust = switchOf("Trust Server Certificate");
        add("encrypt", mode);
        add("trustServerCertificate", trust.isEmpty() && isOld && mode.equals("false") ? "true" : trust);
    }

    /** A word that is neither on nor off stays, for the driver to refuse. */
    private String switchOf(String... keywords) {
        String value = settings.get(keywords);
        return settings.isOn(keywords) ? "true" : value.matches("(?i)false|no|off|0|optional") ? "false" : value;
    }

    private void add(String property, String value) {
        if (!value.isEmpty()) {
            boolean needsBraces = Stream.of(";", "{", "}").anyMatch(value::contains);
            url.append(";" + property + "=" + (needsBraces ? "{" + value.replace("}", "}}") + "}" : value));
        }
    }
}
