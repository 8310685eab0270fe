package dev.tributary.http;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.lineage.EventEndpoints;
import dev.tributary.runtime.Session;
import dev.tributary.spec.TimeSpan;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.function.Consumer;

/** Posts events where OpenLineage's own client would, given the same environment. */
public final class LineageEndpoints implements EventEndpoints {
    private static final String TIMEOUT = "5s";
    private static final int RETRIES = 2;

    @Override
    public Consumer<byte[]> open(Map<String, String> environment, Session session) {
        String key = environment.getOrDefault("OPENLINEAGE_API_KEY", "").strip();
        HttpRequest.Builder request = HttpRequest.newBuilder(addressIn(environment, !key.isEmpty()))
                .header("Content-Type", "application/json");
        if (Grant.isToken(key)) {
            request.header("Authorization", "Bearer " + key);
        } else if (!key.isEmpty()) {
            throw new Mistake("OPENLINEAGE_API_KEY has a character that no header can carry. Set it to the key alone.");
        }
        Transport transport = new Transport(TimeSpan.parse(TIMEOUT), RETRIES, session);
        return event -> post(
                transport,
                request.copy()
                        .POST(HttpRequest.BodyPublishers.ofByteArray(event))
                        .build());
    }

    private static URI addressIn(Map<String, String> environment, boolean hasKey) {
        String url = environment.getOrDefault("OPENLINEAGE_URL", "");
        if (url.matches("(?s)[^/]*//[^/]*@.*")) {
            throw new Mistake("OPENLINEAGE_URL has a user or a password in it. Use OPENLINEAGE_API_KEY.");
        }
        URI root = Addresses.parse("OPENLINEAGE_URL", url, hasKey);
        String endpoint = environment.getOrDefault("OPENLINEAGE_ENDPOINT", "").strip();
        URI address = Addresses.follow(
                root.getRawPath().isEmpty() ? root.resolve("/") : root,
                endpoint.isEmpty() ? "api/v1/lineage" : endpoint);
        if (!Addresses.origin(address).equals(Addresses.origin(root))) {
            throw new Mistake("OPENLINEAGE_ENDPOINT leads away from " + Addresses.origin(root) + ". Set it to a path.");
        }
        return address;
    }

    private static void post(Transport transport, HttpRequest request) {
        HttpReply reply;
        try {
            reply = transport.send(() -> request);
        } catch (RunFailure failure) {
            // There is no setting for the retries of events.
            throw Transport.failure(failure.reason().replace(", or raise retries", ""));
        }
        try (reply) {
            if (reply.status() / 100 != 2) {
                throw switch (reply.status()) {
                    case 400, 413, 422 -> RunFailure.other(reply.describe() + ". Look in the service's log.");
                    case 401, 403 -> Transport.failure(reply.describe() + ". Check OPENLINEAGE_API_KEY.");
                    default ->
                        Transport.failure(reply.describe() + ". Check OPENLINEAGE_URL and OPENLINEAGE_ENDPOINT.");
                };
            }
        }
    }
}
