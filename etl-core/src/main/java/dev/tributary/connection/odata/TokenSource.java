package dev.tributary.connection.odata;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.plan.Credentials;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gets tokens by OAuth's client credentials, and renews each shortly before it runs out. */
final class TokenSource {
    private static final long MARGIN_SECONDS = 120;

    private final Grant grant;
    private final Transport transport;
    private final Secrets secrets;
    private @Nullable String token;
    private long renewalNanos;

    record Grant(URI address, Credentials client, String scope) {}

    TokenSource(Grant grant, Transport transport, Secrets secrets) {
        this.grant = grant;
        this.transport = transport;
        this.secrets = secrets;
        String secret = requireNonNull(grant.client.password());
        secrets.add(secret);
        secrets.add(Addresses.encode(secret));
    }

    String current() {
        if (token == null || System.nanoTime() - renewalNanos >= 0) {
            token = fetch();
        }
        return token;
    }

    /** For a token that the service has refused. */
    void forget() {
        token = null;
    }

    private String fetch() {
        String form = "grant_type=client_credentials&client_id=" + Addresses.encode(requireNonNull(grant.client.user()))
                + "&client_secret=" + Addresses.encode(requireNonNull(grant.client.password()))
                + "&scope=" + Addresses.encode(grant.scope);
        HttpRequest request = HttpRequest.newBuilder(grant.address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        try (Reply reply = transport.send(() -> request)) {
            Map<String, String> fields = Json.fieldsOf(reply);
            String granted = fields.getOrDefault("access_token", "");
            secrets.add(granted);
            if (reply.status() != 200 || !granted.matches("[!-~]+")) {
                throw Transport.failure("no token was granted: " + reply.describe()
                        + ". Check token-url, scope, and the client's id and secret.");
            }
            String life = fields.getOrDefault("expires_in", "");
            long seconds = life.matches("\\d{1,9}") ? Long.parseLong(life) : Integer.MAX_VALUE;
            renewalNanos =
                    System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds - Math.min(MARGIN_SECONDS, seconds / 2));
            return granted;
        }
    }
}
