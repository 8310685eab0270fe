package dev.tributary.runtime;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.spec.Internal;
import java.util.function.Supplier;

/** What lasts for a whole run. Only the engine implements this. Safe for any thread. */
public abstract class Session {
    /** Something, such as a connection, that is kept open until the run ends. */
    public interface Shared {
        /** Must not throw. */
        void close();
    }

    @Internal
    protected Session() {}

    public abstract Limits limits();

    /** It hides secrets. */
    public abstract Log log();

    /** For text that leaves by another way than the log, such as an error output. */
    public abstract Secrets secrets();

    /** The one thing with this key, opened on first use. */
    public abstract <T extends Shared> T share(Object key, Class<T> type, Supplier<T> open);
}
