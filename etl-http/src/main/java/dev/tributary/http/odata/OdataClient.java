package dev.tributary.http.odata;

import dev.tributary.http.Addresses;
import dev.tributary.http.Reply;
import dev.tributary.http.TokenSource;
import dev.tributary.http.Transport;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads from one service. Every request, and so every token, goes to the connection's own origin. For one thread. */
public final class OdataClient {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MOST_REDIRECTS = 5;

    private final URI root;
    private final Transport transport;
    private final @Nullable TokenSource tokens;

    OdataClient(URI root, Transport transport, @Nullable TokenSource tokens) {
        this.root = root;
        this.transport = transport;
        this.tokens = tokens;
    }

    /** It ends with a slash. */
    public URI root() {
        return root;
    }

    /** A successful reply, which the caller closes. {@code preferences} is the Prefer header, or empty. */
    public Reply get(URI address, String preferences) {
        Reply reply = send(address, preferences);
        if (reply.status() == 200) {
            return reply;
        }
        try (reply) {
            throw Transport.failure(reply.describe() + ". " + fix(reply.status()));
        }
    }

    /** The same, but null if the service does not understand the request. */
    public @Nullable Reply tryGet(URI address) {
        Reply reply = send(address, "");
        if (reply.status() == 200) {
            return reply;
        }
        reply.close();
        return null;
    }

    private Reply send(URI first, String preferences) {
        URI address = first;
        boolean mayRenew = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; ) {
            URI target = requireOwn(address);
            Reply reply = transport.send(() -> request(target, preferences));
            if (reply.status() == 401 && tokens != null && tokens.canRenew() && mayRenew) {
                tokens.forget();
                mayRenew = false;
            } else if (REDIRECTS.contains(reply.status())
                    && !reply.header("Location").isEmpty()) {
                redirects++;
            } else {
                return reply;
            }
            reply.close();
            address = reply.status() == 401 ? address : Addresses.follow(address, reply.header("Location"));
        }
        throw Transport.failure(
                Addresses.shown(first) + " redirects more than " + MOST_REDIRECTS + " times. Check url.");
    }

    private URI requireOwn(URI address) {
        if (!Addresses.origin(address).equals(Addresses.origin(root))) {
            throw Transport.failure(
                    "the service points to " + Addresses.origin(address) + ", but requests and tokens go only to "
                            + Addresses.origin(root) + ". If the service has moved there, change url.");
        }
        return address;
    }

    private HttpRequest request(URI address, String preferences) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Accept", "application/json")
                .header("Accept-Encoding", "gzip")
                .header("OData-MaxVersion", "4.0")
                .header("OData-Version", "4.0")
                .header("If-None-Match", "null");
        if (!preferences.isEmpty()) {
            request.header("Prefer", preferences);
        }
        if (tokens != null) {
            request.header("Authorization", "Bearer " + tokens.current());
        }
        return request.build();
    }

    private String fix(int status) {
        return switch (status) {
            case 400 ->
                "Check the columns and the filter. In Dynamics 365 a lookup is named like _parentcustomerid_value.";
            case 401 ->
                tokens == null
                        ? "Give the connection a token-url and credentials."
                        : !tokens.canRenew()
                                ? "Check that access-token is for this service, and has not run out."
                                : "A new token was refused too. Check that scope and the tenant in token-url are this service's.";
            case 403 ->
                "Check that the application has a user in the environment, with a role that may read this table.";
            case 404 -> "Check url and entity-set; " + root + " lists the entity sets.";
            case 414 -> "Read fewer columns, or shorten the filter.";
            default -> "Check url.";
        };
    }
}
