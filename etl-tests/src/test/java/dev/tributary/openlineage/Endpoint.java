package dev.tributary.openlineage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.openlineage.client.OpenLineage.RunEvent;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for a lineage catalogue. */
final class Endpoint implements AutoCloseable {
    static final int NEVER_ANSWERS = 0;

    final List<Post> posts = new CopyOnWriteArrayList<>();
    volatile IntSupplier status = () -> 201;
    volatile String location = "";

    private final HttpServer server;

    record Post(String path, String authorization, String body) {}

    Endpoint() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", this::take);
        server.start();
    }

    private void take(HttpExchange exchange) throws IOException {
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        posts.add(new Post(exchange.getRequestURI().toString(), authorization, body));
        int answer = status.getAsInt();
        if (answer != NEVER_ANSWERS) {
            exchange.getResponseHeaders().add("Location", location);
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        }
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Each is held to the model that OpenLineage generates from its schemas: it must have a place for every member. */
    List<RunEvent> events() {
        return posts.stream().map(post -> strictly(post.body)).toList();
    }

    /** Such as "START orders.load". */
    List<String> headlines() {
        return events().stream()
                .map(event -> event.getEventType() + " " + event.getJob().getName())
                .toList();
    }

    RunEvent event(String headline) {
        assertThat(headlines()).contains(headline);
        return events().get(headlines().indexOf(headline));
    }

    static RunEvent strictly(String json) {
        RunEvent event = OpenLineageClientUtils.runEventFromJson(json);
        assertThat(event.getEventTime()).isNotNull();
        // The model drops what it does not know, or keeps it as an additional property.
        assertThat(timeless(OpenLineageClientUtils.toJson(event))).isEqualTo(timeless(json));
        requireNothingExtra(event);
        return event;
    }

    private static JsonNode timeless(String json) {
        return ((ObjectNode) JsonMapper.shared().readTree(json)).without("eventTime");
    }

    /** Only the fields of column lineage have names of their own. */
    private static void requireNothingExtra(Object part) {
        if (part instanceof List<?> list) {
            list.forEach(Endpoint::requireNothingExtra);
        } else if (part instanceof Map<?, ?> map) {
            map.values().forEach(Endpoint::requireNothingExtra);
        } else if (part != null && part.getClass().getName().startsWith("io.openlineage.") && !(part instanceof Enum)) {
            for (Method getter : part.getClass().getDeclaredMethods()) {
                if (getter.getName().startsWith("get")) {
                    Object value = call(getter, part);
                    if (value instanceof Map<?, ?> extra
                            && !part.getClass().getName().endsWith("FacetFields")) {
                        assertThat(extra).as("unknown in %s", part.getClass()).isEmpty();
                    }
                    requireNothingExtra(value);
                }
            }
        }
    }

    private static Object call(Method getter, Object part) {
        try {
            return getter.invoke(part);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError(getter.toString(), failure);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
