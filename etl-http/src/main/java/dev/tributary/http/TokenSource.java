package dev.tributary.http;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.runtime.Session;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets OAuth tokens, and renews each shortly before it runs out. */
public final class TokenSource implements Session.Shared {
    private static final long MARGIN_SECONDS = 120;

    private final Grant grant;
    private final Transport transport;
    private final Secrets secrets;
    private @Nullable String token;
    private long renewalNanos;

    public TokenSource(Grant grant, Transport transport, Secrets secrets) {
        this.grant = grant;
        this.transport = transport;
        this.secrets = secrets;
    }

    public synchronized String current() {
        if (grant instanceof Grant.Given given) {
            return given.token();
        }
        if (token == null || System.nanoTime() - renewalNanos >= 0) {
            token = fetch((Grant.Asked) grant);
        }
        return token;
    }

    public boolean canRenew() {
        return grant instanceof Grant.Asked;
    }

    /** For a token that the service has refused. */
    public synchronized void forget() {
        token = null;
    }

    @Override
    public void close() {
        forget();
    }

    private String fetch(Grant.Asked asked) {
        Stream.of(asked.secret(), asked.refreshToken()).map(Addresses::encode).forEach(secrets::add);
        HttpRequest request = HttpRequest.newBuilder(asked.address())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(asked.form()))
                .build();
        try (Reply reply = transport.send(() -> request)) {
            Map<String, String> fields = Json.fieldsOf(reply);
            String granted = fields.getOrDefault("access_token", "");
            secrets.add(granted);
            if (reply.status() != 200 || !Grant.isToken(granted)) {
                throw Transport.failure("no token was granted: " + reply.describe()
                        + ". Check token-url, scope, and the client's id and secret."
                        + (asked.refreshToken().isEmpty() ? "" : " If refresh-token has run out, get a new one."));
            }
            String life = fields.getOrDefault("expires_in", "");
            long seconds = life.matches("\\d{1,9}") ? Long.parseLong(life) : Integer.MAX_VALUE;
            renewalNanos =
                    System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds - Math.min(MARGIN_SECONDS, seconds / 2));
            return granted;
        }
    }
}
