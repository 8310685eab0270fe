package dev.tributary.jdbc.dialect.sqlserver;

import dev.tributary.database.SqlServerName;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DriverArtifact;
import java.io.File;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSException;
import org.jspecify.annotations.Nullable;

/** Gives SQL Server's driver what each way of signing in needs, or says what is missing. */
final class SqlServerSignIn {
    private static final String SCHEME = "jdbc:sqlserver://";
    private static final DriverArtifact MSAL = new DriverArtifact(
            "com.microsoft.aad.msal4j.PublicClientApplication", "com.microsoft.azure", "msal4j", "1.23.1");
    private static final DriverArtifact AZURE_IDENTITY =
            new DriverArtifact("com.azure.identity.DefaultAzureCredential", "com.azure", "azure-identity", "1.18.4");

    private SqlServerSignIn() {}

    /** The driver loads the library itself, so that it cannot come from {@code --classpath} while the driver does not. */
    private static void require(DriverArtifact library, Driver driver, String method) {
        if (driver.getClass().getResource("/" + library.className().replace('.', '/') + ".class") == null) {
            throw new Mistake("authentication=" + method + " needs " + library.artifactId() + "." + library.howToAdd()
                    + " On the command line, put its jars in lib and start with java -cp \"etl.jar"
                    + File.pathSeparator + "lib/*\" dev.tributary.cli.Etl.");
        }
    }

    static @Nullable Connection connect(Driver driver, String written, Properties properties) throws SQLException {
        String url = withDriversName(written);
        complete(driver, url, properties, System.getProperty("os.name").startsWith("Windows"));
        try {
            return driver.connect(url, properties);
        } catch (SQLException failure) {
            throw explained(failure);
        }
    }

    /** An imported package has the name in a variable, whose values are written as SSIS took them. */
    private static String withDriversName(String url) {
        if (!url.startsWith(SCHEME)) {
            return url;
        }
        String name = url.substring(SCHEME.length()).split(";", 2)[0];
        if (SqlServerName.isLocalDb(name)) {
            throw new Mistake(
                    "the driver cannot reach LocalDB, which has no TCP port. Attach the database to SQL Server Express, and name that server.");
        }
        return SCHEME + SqlServerName.inUrl(name) + url.substring(SCHEME.length() + name.length());
    }

    static void complete(Driver driver, String url, Properties properties, boolean isWindows) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        Stream.of(driver.getPropertyInfo(url, properties)).forEach(one -> settings.put(one.name, one.value));
        String method = settings.getOrDefault("authentication", "");
        if (method.matches("(?i)ActiveDirectory(ManagedIdentity|MSI|Default)")) {
            require(AZURE_IDENTITY, driver, method);
        } else if (method.matches(isWindows ? "(?i)ActiveDirectory(?!Integrated).*" : "(?i)ActiveDirectory.*")) {
            require(MSAL, driver, method);
        }
        if (!Boolean.parseBoolean(settings.get("integratedSecurity"))
                || url.toLowerCase(Locale.ROOT).contains("authenticationscheme")) {
            return;
        }
        // The driver's own choice works only on Windows, and there it passes over a user and a password.
        String[] user = settings.getOrDefault("user", "").split("\\\\", 2);
        if (!user[0].isEmpty()) {
            properties.setProperty("authenticationScheme", "NTLM");
            if (user.length == 2) {
                properties.setProperty("domain", user[0]);
                properties.setProperty("user", user[1]);
            }
        } else if (!isWindows) {
            properties.setProperty("authenticationScheme", "JavaKerberos");
        }
    }

    private static SQLException explained(SQLException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String fix = fixFor(cause);
            if (!fix.isEmpty()) {
                return new SQLException(
                        failure.getMessage() + " " + fix, failure.getSQLState(), failure.getErrorCode());
            }
        }
        return failure;
    }

    private static String fixFor(Throwable cause) {
        String orNtlm = ", or give the connection a user like DOMAIN\\name and a password";
        if (cause instanceof UnsatisfiedLinkError) {
            return cause.getMessage()
                    + ". On Windows, put that file from Microsoft's download of the driver on the PATH" + orNtlm;
        }
        if (cause instanceof LoginException || cause instanceof GSSException) {
            return "Get a Kerberos ticket with kinit and give the server's full name" + orNtlm;
        }
        return cause instanceof CertificateException
                ? "Add the issuer of the server's certificate to Java's trust store, and use the name that is in the certificate. To encrypt without that check, add ;trustServerCertificate=true to the url"
                : "";
    }
}
