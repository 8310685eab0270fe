package dev.tributary.bench.workload;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Serves the generated pages on loopback, at the port in {@code ODATA_PORT}. */
final class OdataService implements Fixture {
    @Override
    public Open open(Path data) throws IOException {
        // Otherwise the end of each page can wait 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> send(data.resolve("odata"), exchange));
        server.start();
        return new Open() {
            @Override
            public void prepare(ProcessBuilder process) {
                process.environment()
                        .put("ODATA_PORT", Integer.toString(server.getAddress().getPort()));
            }

            @Override
            public void close() {
                server.stop(0);
            }
        };
    }

    private static void send(Path pages, HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            byte[] page = Files.readAllBytes(pages.resolve(path.substring(path.lastIndexOf('/') + 1)));
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
        }
    }
}
