package dev.tributary.http.odata;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.stubbing.Scenario;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A stand-in for Dynamics 365 and its token service, on loopback. */
final class Service extends WireMockServer {
    static final String ROOT = "/api/data/v9.2/";
    static final String CONTACTS = ROOT + "contacts";
    static final String SECRET = "s3cret&more";

    Service() {
        this(WireMockConfiguration.options());
    }

    Service(WireMockConfiguration options) {
        super(options.bindAddress("127.0.0.1").dynamicPort());
        start();
    }

    String origin() {
        return "http://127.0.0.1:" + port();
    }

    String connection(String attributes) {
        return "<odata-connection name='crm' url='%s' token-url='%s/token' %s %s/>"
                .formatted(
                        origin() + ROOT,
                        origin(),
                        attributes.contains("server=") ? "" : "client-id='app' client-secret='s3cret&amp;more'",
                        attributes);
    }

    /** JSON with apostrophes for its quotes. */
    static ResponseDefinitionBuilder json(String text) {
        return okJson(text.replace('\'', '"'));
    }

    static ResponseDefinitionBuilder token(String value, int seconds) {
        return json("{'token_type':'Bearer','expires_in':" + seconds + ",'access_token':'" + value + "'}");
    }

    /** Gives the replies in turn, and then the last for ever. */
    void answers(String path, ResponseDefinitionBuilder... replies) {
        String scenario = UUID.randomUUID().toString();
        for (int turn = 0; turn < replies.length; turn++) {
            stubFor(any(urlPathEqualTo(path))
                    .inScenario(scenario)
                    .whenScenarioStateIs(turn == 0 ? Scenario.STARTED : "turn " + turn)
                    .willSetStateTo(
                            replies.length == 1 ? Scenario.STARTED : "turn " + Math.min(turn + 1, replies.length - 1))
                    .willReturn(replies[turn]));
        }
    }

    List<LoggedRequest> requestsTo(String path) {
        List<LoggedRequest> requests = new ArrayList<>();
        getAllServeEvents().forEach(event -> requests.add(0, event.getRequest()));
        return requests.stream()
                .filter(request -> request.getUrl().startsWith(path))
                .toList();
    }
}
