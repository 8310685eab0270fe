package dev.tributary.openlineage;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.driver.RunSession;
import dev.tributary.lineage.EventEndpoints;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Session;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Sends events in order, on a thread of its own. What it cannot send is lost, with one warning for the whole run. */
final class Outbox {
    static final int MOST_BYTES = 8 << 20;

    /** At the end of a run: for the next event to be taken, and for them all. */
    private static final Duration WAIT_FOR_ONE = Duration.ofSeconds(3);

    private static final Duration WAIT_FOR_ALL = Duration.ofSeconds(8);

    private final Consumer<byte[]> endpoint;
    private final Log log;
    private final Thread sender = new Thread(this::sendAll, "etl-lineage");
    /** The first is the one being sent. */
    private final Deque<byte[]> waiting = new ArrayDeque<>();

    private long bytes;
    private long movedAt;
    private boolean isDown;
    private boolean hasWarned;

    Outbox(Consumer<byte[]> endpoint, Log log) {
        this.endpoint = endpoint;
        this.log = log;
        sender.setDaemon(true);
        sender.start();
    }

    /** Throws a {@link Mistake} if the endpoint is wrong, or its connector cannot be had. */
    static Outbox open(Map<String, String> variables, Environment environment) {
        EventEndpoints endpoints = connectorIn(environment)
                .or(() -> environment.libraries().fetch("dev.tributary", "etl-http", null)
                        ? connectorIn(environment)
                        : Optional.empty())
                .orElseThrow(() -> new Mistake("it takes dev.tributary:etl-http. Add that to the class path."));
        Session run = environment.session();
        Limits given = run.limits();
        Limits noWorkers = new Limits(given.memory(), 1, given.tempDirectory(), given.batchRows(), given.batchBytes());
        // Sending outlasts the run's session, and its retries are not worth a line each.
        Session quiet = new RunSession(noWorkers, Log.to(line -> {}), run.secrets(), environment.classLoader());
        return new Outbox(endpoints.open(variables, quiet), run.log());
    }

    private static Optional<EventEndpoints> connectorIn(Environment environment) {
        return ServiceLoader.load(EventEndpoints.class, environment.classLoader())
                .findFirst();
    }

    synchronized void add(byte[] event) {
        if (bytes > MOST_BYTES) {
            warn("the endpoint takes events more slowly than this run makes them.");
        } else {
            // After a pause, an endpoint that was down has another chance.
            isDown &= !waiting.isEmpty();
            bytes += event.length;
            waiting.add(event);
            notifyAll();
        }
    }

    synchronized void warn(String why) {
        if (!hasWarned) {
            hasWarned = true;
            log.warning("Some lineage was not sent, which does not affect the load: " + why);
        }
    }

    /** A run that has been cancelled waits too, so that its end is known. */
    synchronized void close() {
        boolean wasCancelled = Thread.interrupted();
        movedAt = System.nanoTime();
        try {
            long end = System.nanoTime() + (wasCancelled ? WAIT_FOR_ONE : WAIT_FOR_ALL).toNanos();
            while (!waiting.isEmpty() && !isDown) {
                long left = Math.min(movedAt + WAIT_FOR_ONE.toNanos() - System.nanoTime(), end - System.nanoTime());
                if (left <= 0) {
                    break;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException interrupt) {
            wasCancelled = true;
        }
        if (!waiting.isEmpty()) {
            warn("the endpoint is too slow, and the run has ended. Check the service at OPENLINEAGE_URL.");
        }
        sender.interrupt();
        if (wasCancelled) {
            Thread.currentThread().interrupt();
        }
    }

    private void sendAll() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                send(next());
            }
        } catch (InterruptedException closed) {
            // Nothing more is waited for.
        }
    }

    private synchronized byte[] next() throws InterruptedException {
        while (waiting.isEmpty()) {
            wait();
        }
        return waiting.getFirst();
    }

    private void send(byte[] event) {
        boolean failsForAll = false;
        try {
            endpoint.accept(event);
        } catch (RunFailure failure) {
            failsForAll = failure.kind() == RunFailure.Kind.CONNECTION;
            warn(failure.reason());
        } catch (RuntimeException unsendable) {
            failsForAll = true;
            warn(unsendable.toString());
        }
        synchronized (this) {
            isDown = failsForAll;
            movedAt = System.nanoTime();
            bytes -= waiting.removeFirst().length;
            notifyAll();
        }
    }
}
