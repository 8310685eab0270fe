package dev.tributary.http.odata;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.forbidden;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.temporaryRedirect;
import static com.github.tomakehurst.wiremock.client.WireMock.unauthorized;
import static dev.tributary.http.odata.Service.CONTACTS;
import static dev.tributary.http.odata.Service.json;
import static dev.tributary.http.odata.Service.token;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.http.Fault;
import dev.tributary.plan.Credentials;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class OdataConnectionTest extends ServiceFixture {
    private static ResponseDefinitionBuilder onePage() {
        return json("{'value':[{'id':1}]}");
    }

    private List<String> tokensSent() {
        return service.requestsTo(CONTACTS).stream()
                .map(request -> request.getHeader("Authorization"))
                .toList();
    }

    @Test
    void renewsATokenThatRunsOutOrIsRefused() {
        service.answers("/token", token("first", 0), token("second", 3599), token("third", 3599));
        service.answers(CONTACTS, json("{'value':[],'@odata.nextLink':'?p=2'}"), unauthorized(), onePage());
        run("", "", ID).succeeds();
        assertThat(tokensSent()).containsExactly("Bearer first", "Bearer second", "Bearer third");
    }

    @Test
    void renewsOnlyOnceAndNeverPrintsASecret() {
        service.answers(
                CONTACTS, json("{'error':{'message':'granted-token is bad'}}").withStatus(401));
        run("", "", ID).fails("answered 401: *** is bad. A new token was refused too");
        assertThat(tokensSent()).hasSize(2);
        service.answers(
                "/token",
                json("{'error':'invalid_client','error_description':'s3cret&more, s3cret%26more\\r\\nTrace'}")
                        .withStatus(400));
        run("", "", ID).fails("answered 400: invalid_client: ***, *** Trace");
    }

    @Test
    void takesCredentialsFromAServer() {
        project.with(request -> request.servers(id -> new Credentials(id + "-app", "s3cret")));
        service.answers(CONTACTS, onePage());
        run("server='dyn'", "", ID).succeeds();
        assertThat(service.requestsTo("/token").get(0).getBodyAsString())
                .contains("client_id=dyn-app&client_secret=s3cret&");
    }

    @Test
    void waitsAsLongAsItIsToldAndGivesNoRowTwice() {
        service.answers(
                CONTACTS,
                aResponse().withFault(Fault.MALFORMED_RESPONSE_CHUNK),
                status(429).withHeader("Retry-After", "0"),
                onePage());
        run("", "", ID).succeeds("Trying again in 0.5 s", "answered 429. Trying again in 0.0 s");
        assertThat(project.read("out.csv")).isEqualTo("id\n1\n");
    }

    @Test
    void givesUpAfterSoManyTries() {
        service.answers(CONTACTS, status(503).withHeader("Retry-After", "0"));
        run("retries='2'", "", ID).fails("answered 503. It was tried 3 times");
        assertThat(tokensSent()).hasSize(3);
        service.answers(CONTACTS, status(429).withHeader("Retry-After", "Fri, 31 Dec 9999 23:59:59 GMT"));
        run("", "", ID).fails("more than the limit of 15 minutes");
        service.answers(CONTACTS, forbidden(), onePage());
        run("", "", ID).fails("answered 403", "a role that may read");
    }

    @Test
    void aReplyThatStallsTimesOut() {
        service.answers(CONTACTS, onePage().withChunkedDribbleDelay(10, 3_600_000));
        run("timeout='1s' retries='0'", "", ID).fails("timeout=\"1s\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInterruptEndsAWaitOrARequest(boolean isThrottled) {
        service.answers(
                CONTACTS,
                isThrottled
                        ? status(429).withHeader("Retry-After", "600")
                        : onePage().withFixedDelay(600_000));
        CountDownLatch asked = new CountDownLatch(2);
        service.addMockServiceRequestListener((request, response) -> asked.countDown());
        try (Running running = new Running(project, () -> run("", "", ID))) {
            running.until("the rows are asked for", () -> asked.getCount() == 0)
                    .cancel()
                    .result()
                    .fails("cancelled");
        }
    }

    @Test
    void sendsNothingToAnotherOrigin() {
        Service other = new Service();
        try {
            service.answers(CONTACTS, temporaryRedirect("moved"));
            service.answers(Service.ROOT + "moved", onePage());
            run("", "", ID).succeeds();
            service.answers(CONTACTS, temporaryRedirect(other.origin() + CONTACTS));
            run("", "", ID).fails("the service points to " + other.origin());
            service.answers(CONTACTS, json("{'value':[],'@odata.nextLink':'" + other.origin() + CONTACTS + "'}"));
            run("", "", ID).fails("the service points to " + other.origin());
            service.answers("/token", status(307).withHeader("Location", other.origin() + "/token"));
            run("", "", ID).fails("no token was granted");
            assertThat(other.getAllServeEvents()).isEmpty();
        } finally {
            other.stop();
        }
    }

    @Test
    void verifiesCertificates() {
        Service selfSigned = new Service(WireMockConfiguration.options().dynamicHttpsPort());
        try {
            project.runPackage("<odata-connection name='crm' url='https://127.0.0.1:" + selfSigned.httpsPort() + "'/>"
                            + flow("", ID))
                    .fails("is not trusted");
            assertThat(selfSigned.getAllServeEvents()).isEmpty();
        } finally {
            selfSigned.stop();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            url='http://crm.invalid' token-url='https://id.invalid' server='s' ~ url begins with http:
            url='https://crm.invalid' token-url='http://id.invalid' server='s' ~ token-url begins with http:
            url='https://me:s3cret@crm.invalid'                                ~ has a user or a password in it
            url='crm.invalid/api'                                              ~ is not the address of a web service
            url='https://crm.invalid' client-id='a' client-secret='s3cret'     ~ but no token-url
            url='https://crm.invalid' token-url='https://id.invalid'           ~ but no credentials
            """)
    void refusesUnsafeOrIncompleteSettingsWithoutConnecting(String attributes, String message) {
        Result result = project.validatePackage("<odata-connection name='crm' " + attributes + "/>")
                .isInvalid(message);
        assertThat(result.log()).doesNotContain("s3cret");
    }
}
