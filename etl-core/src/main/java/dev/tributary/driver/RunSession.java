package dev.tributary.driver;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.problem.Problem;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.Session;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The engine's session, with its worker threads. */
public final class RunSession extends Session implements AutoCloseable {
    private final Limits limits;
    private final Log log;
    private final Common common;

    /** Null with one thread. The driver is a worker too: it takes up tasks whenever it would otherwise wait. */
    private final @Nullable ThreadPoolExecutor workers;

    /** What all the branches of a run have in common. */
    private record Common(Secrets secrets, ClassLoader classLoader, Map<Object, Shared> shared, Set<Problem> warned) {}

    /** {@code log} must hide the secrets. */
    public RunSession(Limits limits, Log log, Secrets secrets, ClassLoader classLoader) {
        this(
                limits,
                log,
                new Common(
                        secrets,
                        classLoader,
                        Collections.synchronizedMap(new LinkedHashMap<>()),
                        ConcurrentHashMap.newKeySet()),
                newWorkers(limits, classLoader));
    }

    private RunSession(Limits limits, Log log, Common common, @Nullable ThreadPoolExecutor workers) {
        this.limits = limits;
        this.log = log;
        this.common = common;
        this.workers = workers;
    }

    /** All that there is to the session which an element was given. */
    public static RunSession of(Session session) {
        return (RunSession) session;
    }

    private static @Nullable ThreadPoolExecutor newWorkers(Limits limits, ClassLoader classLoader) {
        int count = limits.threads() - 1;
        if (count == 0) {
            return null;
        }
        return new ThreadPoolExecutor(count, count, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, "etl-worker");
            thread.setDaemon(true);
            // A task fails through its future. What is left is a full heap between tasks, which the driver meets too.
            thread.setUncaughtExceptionHandler((dying, cause) -> {});
            thread.setContextClassLoader(classLoader);
            return thread;
        });
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public Log log() {
        return log;
    }

    @Override
    public Secrets secrets() {
        return common.secrets;
    }

    @Override
    public <T extends Shared> T share(Object key, Class<T> type, Supplier<T> open) {
        return type.cast(common.shared.computeIfAbsent(key, absent -> open.get()));
    }

    /** The same run, with other limits on its memory. It ends with this one, and is not to be closed. */
    public Session within(Limits others) {
        return new RunSession(others, log, common, workers);
    }

    /** Gives work that runs beside others a share of the memory, threads of its own, and its name before each line. */
    public void branch(String name, int branches, Consumer<Session> work) {
        Limits share = limits.dividedBy(branches);
        Log named = log.mapping(line -> "[" + name + "] " + line);
        RunSession branch = new RunSession(share, named, common, newWorkers(share, common.classLoader));
        try {
            work.accept(branch);
        } finally {
            branch.stopWorkers();
        }
    }

    /** The workers, with a memory budget of their own. */
    public Resources newResources(Limits within) {
        return new Resources(within, workers);
    }

    /** Logs a warning and returns true, unless an earlier binding of its task has. */
    public boolean warnOnce(Problem problem) {
        boolean isNew = problem.severity() == Problem.Severity.WARNING && common.warned.add(problem);
        if (isNew) {
            log.warning(problem.toString());
        }
        return isNew;
    }

    private void stopWorkers() {
        if (workers != null) {
            workers.shutdownNow();
        }
    }

    @Override
    public void close() {
        stopWorkers();
        common.shared.values().forEach(Shared::close);
    }
}
