package dev.tributary.connection.odata;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.TimeSpan;
import java.net.URI;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Says how to reach an OData 4 service, and how to sign in to it.")
@Element("odata-connection")
public record OdataConnection(
        @Doc("The service's root, such as `https://contoso.crm.dynamics.com/api/data/v9.2`.")
        Expanded url,

        @Doc(
                "Where tokens come from, such as `https://login.microsoftonline.com/TENANT/oauth2/v2.0/token`. Without it, requests are anonymous.")
        @Nullable
        Expanded tokenUrl,

        @Doc("The application's id.") @Nullable Expanded clientId,
        @Doc("The application's secret.") @Nullable Expanded clientSecret,

        @Doc("What the token is for. By default the origin of `url`, and `/.default`.") @Nullable
        Expanded scope,

        @Doc("The id of a server in Maven's settings.xml, whose user name and password are the client's id and secret.")
        @Nullable
        Expanded server,

        @Doc("How long one request may take, to the last byte of its reply.") @Default("3m")
        TimeSpan timeout,

        @Doc("How often one request is sent again after throttling, an outage, a timeout or a lost connection.")
        @Default("5")
        int retries)
        implements Connection {

    public OdataConnection {
        if (server != null && clientSecret != null) {
            throw new Mistake("it has both server and client-secret. Remove one.");
        }
        if (tokenUrl == null && Stream.of(clientId, clientSecret, scope, server).anyMatch(Objects::nonNull)) {
            throw new Mistake(
                    "it has credentials, but no token-url. Add token-url=\"https://login.microsoftonline.com/TENANT/oauth2/v2.0/token\".");
        }
        if (tokenUrl != null && server == null && (clientId == null || clientSecret == null)) {
            throw new Mistake(
                    "it has a token-url, but no credentials. Add server, or both client-id and client-secret.");
        }
        if (timeout.duration().isZero()) {
            throw new Mistake("timeout is 0, so no request could end in time. Write it like 30s or 5m.");
        }
        if (url.isKnown()
                && Addresses.parse("url", url.text(), tokenUrl != null).getRawQuery() != null) {
            throw new Mistake(
                    "url has a query. Give the service's root alone, and set entity-set and filter on the source.");
        }
        if (tokenUrl != null && tokenUrl.isKnown()) {
            Addresses.parse("token-url", tokenUrl.text(), true);
        }
    }

    @Override
    public void check(Binder binder) {
        if (clientSecret != null && clientSecret.isKnown()) {
            binder.environment().session().secrets().add(clientSecret.text());
        }
        if (!isKnown()) {
            binder.unchecked("it depends on a value that is not known yet.");
            return;
        }
        Supplier<OdataClient> clients = open(binder);
        if (binder.mayConnect()) {
            test(clients.get(), binder);
        }
    }

    private static void test(OdataClient client, Binder binder) {
        try (Reply reply = client.get(client.root(), "")) {
            if (!Json.fieldsOf(reply).containsKey("value")) {
                binder.error(
                        client.root()
                                + " answers, but not with a list of entity sets. Set url to the service's root, such as .../api/data/v9.2.");
            }
        } catch (RunFailure failure) {
            binder.error(failure.reason());
        }
    }

    /** False at validation while an attribute has a variable with no value. */
    public boolean isKnown() {
        return Stream.of(url, tokenUrl, clientId, clientSecret, scope, server)
                .filter(Objects::nonNull)
                .allMatch(Expanded::isKnown);
    }

    /** Whether the address is that of the Dataverse Web API, which Dynamics 365 serves. */
    public boolean isDataverse() {
        return url.text().strip().matches("(?i).*/api/data/v\\d+\\.\\d+/*");
    }

    /** Finds the credentials now, and makes a client when asked. A check tries only once more, since someone waits for it. */
    public Supplier<OdataClient> open(Binder binder) {
        Session session = binder.environment().session();
        URI root = Addresses.parse("url", url.text().strip().replaceFirst("/*$", "/"), tokenUrl != null);
        TokenSource.Grant grant = tokenUrl == null
                ? null
                : grant(
                        tokenUrl,
                        scope == null ? Addresses.origin(root) + "/.default" : scope.text(),
                        binder.environment());
        int attempts = binder.mayConnect() ? Math.min(retries, 1) : retries;
        return () -> {
            Transport transport = new Transport(timeout, attempts, session);
            return new OdataClient(
                    root, transport, grant == null ? null : new TokenSource(grant, transport, session.secrets()));
        };
    }

    private TokenSource.Grant grant(Expanded address, String wantedScope, Environment environment) {
        Credentials client = environment.credentials(clientId, clientSecret, server);
        String id = client.user();
        String secret = client.password();
        if (id == null || id.isBlank() || secret == null || secret.isBlank()) {
            throw new Mistake("the client's id or secret is empty. Set "
                    + (server == null
                            ? "client-id and client-secret."
                            : "the username and password of the server \"" + server + "\"."));
        }
        return new TokenSource.Grant(Addresses.parse("token-url", address.text(), true), client, wantedScope);
    }

    @Override
    public String toString() {
        return "OdataConnection";
    }
}
