package dev.tributary.runtime;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What lasts for a whole run. */
public final class Session implements AutoCloseable {
    private final Limits limits;
    private final Log log;
    private final Secrets secrets;
    private final Workers workers;
    private final Map<Object, Shared> shared = new LinkedHashMap<>();

    /** Something, such as a connection, that is kept open until the run ends. */
    public interface Shared {
        /** Must not throw. */
        void close();
    }

    /** {@code log} must hide the secrets. */
    public Session(Limits limits, Log log, Secrets secrets, ClassLoader classLoader) {
        this.limits = limits;
        this.log = log;
        this.secrets = secrets;
        workers = new Workers(limits.threads(), classLoader);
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

    Resources newResources() {
        return new Resources(limits, workers);
    }

    @Override
    public void close() {
        workers.close();
        shared.values().forEach(Shared::close);
    }
}
