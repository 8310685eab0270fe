package dev.tributary.http;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads from one service, signed in. Every request, and so every token, goes to the origin of its root. For one thread.
 *
 * @param headers those of every request
 * @param advice what to do about a status that is no success
 */
public record ServiceClient(
        URI root,
        Transport transport,
        @Nullable TokenSource tokens,
        Map<String, String> headers,
        IntFunction<String> advice) {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MOST_REDIRECTS = 5;

    /** The same with one more header, unless its value is empty. */
    public ServiceClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return value.isEmpty() ? this : new ServiceClient(root, transport, tokens, more, advice);
    }

    /** A successful reply, which the caller closes. */
    public HttpReply get(URI address) {
        HttpReply reply = send(address);
        if (reply.status() == 200) {
            return reply;
        }
        try (reply) {
            throw Transport.failure(reply.describe() + ". "
                    + (reply.status() == 401 ? adviceOnSignIn() : advice.apply(reply.status())));
        }
    }

    /** The same, but null if the service does not understand the request. */
    public @Nullable HttpReply tryGet(URI address) {
        HttpReply reply = send(address);
        if (reply.status() == 200) {
            return reply;
        }
        reply.close();
        return null;
    }

    private HttpReply send(URI first) {
        URI address = first;
        boolean mayRenew = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; ) {
            URI target = requireOwn(address);
            HttpReply reply = transport.send(() -> request(target));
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

    private HttpRequest request(URI address) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Accept", "application/json")
                .header("Accept-Encoding", "gzip");
        headers.forEach(request::header);
        if (tokens != null) {
            request.header("Authorization", "Bearer " + tokens.current());
        }
        return request.build();
    }

    private String adviceOnSignIn() {
        if (tokens == null) {
            return "Give the connection a token-url and credentials.";
        }
        return tokens.canRenew()
                ? "A new token was refused too. Check that scope and the tenant in token-url are this service's."
                : "Check that access-token is for this service, and has not run out.";
    }
}
