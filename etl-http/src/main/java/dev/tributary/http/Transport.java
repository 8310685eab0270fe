package dev.tributary.http;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import dev.tributary.spec.TimeSpan;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/** Sends requests, each within a time limit, and again while the trouble is of a kind that passes. It follows no redirect. */
public final class Transport {
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final int MOST_DOUBLINGS = 7;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final TimeSpan timeout;
    private final int retries;
    final Session session;

    public Transport(TimeSpan timeout, int retries, Session session) {
        this.timeout = timeout;
        this.retries = retries;
        this.session = session;
    }

    public static RunFailure failure(String reason) {
        return new RunFailure(RunFailure.Kind.CONNECTION, null, reason);
    }

    /** The request is made anew for each try, since its token may have run out during a wait. */
    HttpReply send(Supplier<HttpRequest> requests) {
        for (int tries = 1; ; tries++) {
            HttpRequest request = requests.get();
            Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(tries - 1, MOST_DOUBLINGS));
            String trouble;
            try {
                HttpReply reply = exchange(request);
                if (!PASSING.contains(reply.status())) {
                    return reply;
                }
                try (reply) {
                    trouble = reply.describe();
                    wait = retryAfter(reply.header("Retry-After"), wait);
                }
            } catch (IOException lost) {
                trouble = "cannot read " + Addresses.shown(request.uri()) + ": " + explain(lost, request);
            }
            if (tries > retries) {
                throw failure(trouble + ". It was tried " + Wording.count(tries, "time")
                        + ". Check the address and the service, or raise retries.");
            }
            if (wait.compareTo(LONGEST_WAIT) > 0) {
                throw failure(trouble + ". It asks for a wait of " + Wording.count(wait.toSeconds(), "second")
                        + ", more than the limit of " + LONGEST_WAIT.toMinutes() + " minutes. Run again later.");
            }
            session.log().info("  " + trouble + ". Trying again in " + wait.toMillis() / 1000.0 + " s.");
            TaskThread.pause(wait);
        }
    }

    /** The client's own timeout ends with the headers, and so would wait for ever on a reply that stalls. */
    private HttpReply exchange(HttpRequest request) throws IOException {
        ReplyBody body = new ReplyBody(session.limits().tempDirectory());
        CompletableFuture<HttpResponse<Void>> pending = http.sendAsync(
                request, HttpResponse.BodyHandlers.ofByteArrayConsumer(bytes -> bytes.ifPresent(body::add)));
        HttpReply reply = null;
        try {
            HttpResponse<Void> response = pending.get(timeout.duration().toMillis(), TimeUnit.MILLISECONDS);
            reply = new HttpReply(request.uri(), response.statusCode(), response.headers(), body);
            return reply;
        } catch (InterruptedException interrupt) {
            throw cancelled();
        } catch (TimeoutException late) {
            throw new HttpTimeoutException("there was no whole reply within timeout=\"" + timeout + "\"");
        } catch (ExecutionException failed) {
            throw new IOException(failed.getCause());
        } finally {
            if (reply == null) {
                pending.cancel(true);
                body.close();
            }
        }
    }

    /** Throws where trying again cannot help. */
    private static String explain(IOException lost, HttpRequest request) {
        String reason = "the connection was lost";
        for (Throwable cause = lost; cause != null; cause = cause.getCause()) {
            if (cause instanceof RunFailure ours) {
                throw ours;
            }
            if (cause instanceof CertificateException) {
                throw failure("the certificate of " + Addresses.origin(request.uri()) + " is not trusted: "
                        + cause.getMessage()
                        + ". Check the address, or add the certificate's issuer to Java's trust store.");
            }
            if (cause instanceof UnresolvedAddressException) {
                reason = "there is no such host";
            } else if (cause instanceof HttpTimeoutException) {
                return String.valueOf(cause.getMessage());
            } else if (cause instanceof SSLException) {
                reason = "TLS failed: " + cause.getMessage();
            } else if (cause instanceof ConnectException) {
                reason = "nothing accepts the connection";
            }
        }
        return reason;
    }

    /** The header has seconds or a date. */
    private static Duration retryAfter(String header, Duration otherwise) {
        if (header.matches("\\d{1,12}")) {
            return Duration.ofSeconds(Long.parseLong(header));
        }
        try {
            Duration left = Duration.between(
                    Instant.now(),
                    ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant());
            return left.compareTo(otherwise) > 0 ? left : otherwise;
        } catch (DateTimeException absent) {
            return otherwise;
        }
    }

    private static RunFailure cancelled() {
        Thread.currentThread().interrupt();
        return RunFailure.cancelled();
    }
}
