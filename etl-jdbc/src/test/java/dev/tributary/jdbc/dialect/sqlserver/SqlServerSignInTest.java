package dev.tributary.jdbc.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.testing.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This module has the driver, and neither of the libraries for Entra. */
class SqlServerSignInTest {
    private final Properties properties = new Properties();

    @ParameterizedTest
    @CsvSource(textBlock = """
            ActiveDirectoryServicePrincipal, msal4j
            activedirectorypassword,         msal4j
            ActiveDirectoryIntegrated,       msal4j
            ActiveDirectoryManagedIdentity,  azure-identity
            ActiveDirectoryMSI,              azure-identity
            ActiveDirectoryDefault,          azure-identity
            """)
    void aMissingLibraryIsNamedBeforeAnythingIsOpened(String method, String library) {
        assertThatThrownBy(() -> complete(";authentication=" + method, false))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("<artifactId>" + library + "</artifactId>")
                .hasMessageContaining("java -cp");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ;integratedSecurity=true,                                   false, JavaKerberos
            ;integratedSecurity=true,                                   true,
            ;integratedSecurity=true;authenticationScheme=JavaKerberos, true,
            ;integratedSecurity=true;user=ann,                          true,  NTLM
            ;authentication=ActiveDirectoryIntegrated,                  true,
            ;authentication=SqlPassword;user=ann,                       false,
            """)
    void aWindowsLoginGetsASchemeThatCanWorkThere(String options, boolean isWindows, String scheme)
            throws SQLException {
        complete(options, isWindows);

        assertThat(properties.getProperty("authenticationScheme")).isEqualTo(scheme);
    }

    @Test
    void aUserMayNameTheDomain() throws SQLException {
        properties.setProperty("user", "SHOP\\ann");

        complete(";integratedSecurity=true", false);

        assertThat(properties)
                .containsEntry("authenticationScheme", "NTLM")
                .containsEntry("domain", "SHOP")
                .containsEntry("user", "ann");
    }

    @Test
    void aServerMayBeNamedAsSsisNamesIt() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Integer> firstByte = CompletableFuture.supplyAsync(() -> {
                try (server;
                        Socket client = server.accept()) {
                    return client.getInputStream().read();
                } catch (IOException closed) {
                    return -1;
                }
            });
            String url =
                    "jdbc:sqlserver://tcp:(local)," + server.getLocalPort() + ";loginTimeout=1;connectRetryCount=0";

            assertThatThrownBy(() -> SqlServerSignIn.connect(new SQLServerDriver(), url, properties))
                    .isInstanceOf(SQLException.class);

            assertThat(firstByte.get(1, TimeUnit.MINUTES))
                    .as("a TDS prelogin packet")
                    .isEqualTo(0x12);
        }
    }

    @Test
    void aCertificateThatIsNotTrustedNamesTheFix() {
        ServerSetup setup = ServerSetupTest.SMTPS.dynamicPort();
        setup.setServerStartupTimeout(Await.PATIENCE.toMillis());
        GreenMail selfSigned = new GreenMail(setup);
        selfSigned.start();
        // Strict encryption begins with TLS, so any server's handshake will do.
        String url =
                "jdbc:sqlserver://127.0.0.1:" + selfSigned.getSmtps().getPort() + ";encrypt=strict;connectRetryCount=0";
        try {
            assertThatThrownBy(() -> SqlServerSignIn.connect(new SQLServerDriver(), url, properties))
                    .hasMessageContaining("Java's trust store");
        } finally {
            selfSigned.stop();
        }
    }

    private void complete(String options, boolean isWindows) throws SQLException {
        SqlServerSignIn.complete(new SQLServerDriver(), "jdbc:sqlserver://localhost" + options, properties, isWindows);
    }
}
