package dev.tributary.http;

import dev.tributary.runtime.Session;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gets OAuth tokens, and renews each shortly before it runs out. */
public final class TokenSource implements Session.Shared {
    private static final long MARGIN_SECONDS = 120;

    private final Grant grant;
    private final Transport transport;

    private @Nullable String token;
    private long renewalNanos;

    public TokenSource(Grant grant, Transport transport) {
        this.grant = grant;
        this.transport = transport;
    }

    public synchronized String current() {
        if (grant.address() == null) {
            return grant.secret();
        }
        if (token == null || System.nanoTime() - renewalNanos >= 0) {
            token = fetch(grant.address());
        }
        return token;
    }

    public boolean canRenew() {
        return grant.address() != null;
    }

    /** For a token that the service has refused. */
    public synchronized void forget() {
        token = null;
    }

    @Override
    public void close() {
        forget();
    }

    private String fetch(URI address) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(grant.secret()))
                .build();
        try (HttpReply reply = transport.send(() -> request)) {
            Map<String, String> fields = reply.fields();
            String granted = fields.getOrDefault("access_token", "");
            transport.session.secrets().add(granted);
            if (reply.status() != 200 || !Grant.isToken(granted)) {
                throw Transport.failure("no token was granted: " + reply.describe()
                        + ". Check token-url, scope, and the client's id and secret."
                        + (grant.hasRefreshToken() ? " If refresh-token has run out, get a new one." : ""));
            }
            String life = fields.getOrDefault("expires_in", "");
            long seconds = life.matches("\\d{1,9}") ? Long.parseLong(life) : Integer.MAX_VALUE;
            renewalNanos =
                    System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds - Math.min(MARGIN_SECONDS, seconds / 2));
            return granted;
        }
    }
}
