package dev.tributary.runtime;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Problem;
import dev.tributary.diagnostic.Secrets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What lasts for a whole run. */
public final class Session implements AutoCloseable {
    private final Limits limits;
    private final Log log;
    private final Secrets secrets;
    private final Workers workers;
    private final ClassLoader classLoader;
    private final Set<Problem> told;
    private final Map<Object, Shared> shared;

    /** Something, such as a connection, that is kept open until the run ends. */
    public interface Shared {
        /** Must not throw. */
        void close();
    }

    /** {@code log} must hide the secrets. */
    public Session(Limits limits, Log log, Secrets secrets, ClassLoader classLoader) {
        this(
                limits,
                log,
                secrets,
                classLoader,
                Collections.synchronizedMap(new LinkedHashMap<>()),
                ConcurrentHashMap.newKeySet(),
                new Workers(limits.threads(), classLoader));
    }

    private Session(
            Limits limits,
            Log log,
            Secrets secrets,
            ClassLoader classLoader,
            Map<Object, Shared> shared,
            Set<Problem> told,
            Workers workers) {
        this.told = told;
        this.classLoader = classLoader;
        this.shared = shared;
        this.limits = limits;
        this.log = log;
        this.secrets = secrets;
        this.workers = workers;
    }

    /** The same run, with other limits on its memory. It ends with this one, and is not to be closed. */
    public Session within(Limits others) {
        return new Session(others, log, secrets, classLoader, shared, told, workers);
    }

    public Limits limits() {
        return limits;
    }

    public Log log() {
        return log;
    }

    /** For text that leaves by another way than the log, such as an error output. */
    public Secrets secrets() {
        return secrets;
    }

    /** The one thing with this key, opened on first use. */
    public <T extends Shared> T share(Object key, Class<T> type, Supplier<T> open) {
        return type.cast(shared.computeIfAbsent(key, absent -> open.get()));
    }

    /** Gives work that runs beside others a share of the memory, threads of its own, and its name before each line. */
    public void branch(String name, int branches, Consumer<Session> work) {
        Limits share = limits.dividedBy(branches);
        Session branch = new Session(
                share,
                log.mapping(line -> "[" + name + "] " + line),
                secrets,
                classLoader,
                shared,
                told,
                new Workers(share.threads(), classLoader));
        try {
            work.accept(branch);
        } finally {
            branch.workers.close();
        }
    }

    /** A small budget of its own, for rows that are kept while other tasks run. */
    public Resources sideResources() {
        return new Resources(limits.dividedBy(16), workers);
    }

    /** True the first time that it is asked of a problem, so that binding a task again does not repeat a warning. */
    public boolean isNews(Problem problem) {
        return told.add(problem);
    }

    Resources newResources(int steps) {
        return new Resources(limits.forSteps(steps), workers);
    }

    @Override
    public void close() {
        workers.close();
        shared.values().forEach(Shared::close);
    }
}
