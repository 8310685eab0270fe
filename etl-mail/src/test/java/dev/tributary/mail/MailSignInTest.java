package dev.tributary.mail;

import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.tributary.plan.Credentials;
import dev.tributary.testing.Await;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class MailSignInTest {
    private static final String MAIL = "<send-mail connection='mail' from='etl@example.com' to='a@example.com'/>";
    private static final String CLIENT = "token-url='TOKENS' client-id='app' client-secret='s3cret&amp;more'";

    private final WireMockServer tokens = new WireMockServer(
            WireMockConfiguration.options().bindAddress("127.0.0.1").dynamicPort());
    private GreenMail server;
    private Project project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new Project(folder).with(request -> request.servers(id -> new Credentials("app", "s3cret&more")));
        tokens.start();
        tokens.stubFor(post("/token").willReturn(okJson("{\"access_token\":\"granted-token\",\"expires_in\":3599}")));
        ServerSetup setup = ServerSetupTest.SMTP.dynamicPort();
        setup.setServerStartupTimeout(Await.PATIENCE.toMillis());
        server = new GreenMail(setup);
        server.start();
        server.setUser("etl@example.com", "etl@example.com", "granted-token");
    }

    @AfterEach
    void stop() {
        tokens.stop();
        server.stop();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                CLIENT
                        + " | grant_type=client_credentials&client_id=app&client_secret=s3cret%26more&scope=https%3A%2F%2Foutlook.office365.com%2F.default",
                "token-url='TOKENS' server='s' scope='mail' | grant_type=client_credentials&client_id=app&client_secret=s3cret%26more&scope=mail",
                CLIENT
                        + " refresh-token='1//lasting' | grant_type=refresh_token&client_id=app&client_secret=s3cret%26more&refresh_token=1%2F%2Flasting",
                "access-token='granted-token' |"
            })
    void oneTokenServesARun(String attributes, String form) {
        run(server.getSmtp().getPort(), attributes, MAIL + MAIL).succeeds();

        assertThat(server.getReceivedMessages()).hasSize(2);
        assertThat(tokens.getAllServeEvents())
                .extracting(event -> event.getRequest().getBodyAsString())
                .isEqualTo(form == null ? List.of() : List.of(form));
    }

    @Test
    void aRefreshTokenThatHasRunOutSendsNothingAndIsNotPrinted() {
        tokens.stubFor(post("/token")
                .willReturn(okJson("{\"error\":\"invalid_grant\",\"error_description\":\"1//lasting has expired\"}")
                        .withStatus(400)));

        run(server.getSmtp().getPort(), CLIENT + " refresh-token='1//lasting'", MAIL)
                .fails("invalid_grant: *** has expired", "get a new one");

        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "password='pw12345' | 535 5.7.139 Authentication unsuccessful, basic authentication is disabled | Microsoft 365 wants OAuth2",
                "password='pw12345' | 550 5.7.30 Basic authentication is not supported for Client Submission | Microsoft 365 wants OAuth2",
                "password='pw12345' | 534 5.7.9 Application-specific password required - gsmtp | Use an app password",
                "password='pw12345' | 535 no | Check user and password",
                CLIENT
                        + " | 535 5.7.3 Authentication unsuccessful [a.prod.outlook.com] | service principal in Exchange",
                CLIENT + " | 334 e30= | has the scope for mail",
                "access-token='granted-token' | 535 no | access-token has not run out"
            })
    void aRefusalNamesTheFix(String attributes, String answer, String fix) throws Exception {
        try (ServerSocket refusing = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<String> command = new FutureTask<>(() -> refuse(refusing, answer));
            new Thread(command).start();

            run(refusing.getLocalPort(), attributes, MAIL).fails(fix);

            String bearer = "user=etl@example.com\1auth=Bearer granted-token\1\1";
            assertThat(command.get())
                    .startsWith(
                            attributes.contains("token")
                                    ? "AUTH XOAUTH2 " + Base64.getEncoder().encodeToString(bearer.getBytes(UTF_8))
                                    : "AUTH LOGIN");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            access-token='t0ken'                               | no user
            user='u' access-token='t0ken' password='pw12345'   | Remove password
            user='u' access-token='t0ken' tls='none'           | unencrypted
            user='u' refresh-token='t0ken' client-id='app'     | no token-url
            user='u' token-url='https://example.invalid/token' | no credentials
            """)
    void aSignInThatCannotWorkIsInvalid(String attributes, String message) {
        project.validatePackage("<smtp-connection name='mail' host='example.invalid' " + attributes + "/>" + MAIL)
                .isInvalid(message);
    }

    private Result run(int port, String attributes, String tasks) {
        Result result = project.runPackage(
                "<smtp-connection name='mail' host='127.0.0.1' port='%d' tls='none' user='etl@example.com' %s/>"
                                .formatted(
                                        port,
                                        attributes.replace("TOKENS", "http://127.0.0.1:" + tokens.port() + "/token"))
                        + tasks);
        assertThat(result.log()).doesNotContain("s3cret", "granted-token", "lasting");
        return result;
    }

    /** Returns the command by which the client tried to sign in. */
    private static String refuse(ServerSocket server, String answer) throws IOException {
        try (Socket client = server.accept()) {
            BufferedReader commands = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            String command = "";
            for (String reply : List.of("220 ready", "250-hello\r\n250 AUTH LOGIN XOAUTH2")) {
                client.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
                command = commands.readLine();
            }
            client.getOutputStream().write((answer + "\r\n").getBytes(UTF_8));
            return command;
        }
    }
}
