package dev.tributary.plan;

import dev.tributary.dialect.Dialect;
import dev.tributary.function.ScalarFunction;
import dev.tributary.storage.Storage;
import java.util.List;
import java.util.Map;

/** Lists what a jar adds to Tributary. It is registered as a service, and may be made several times in a run. */
public interface Extension {
    /** Records marked {@link dev.tributary.spec.Element}: each a {@link Component}, {@link Task} or {@link Connection}. */
    default List<Class<? extends Record>> elements() {
        return List.of();
    }

    /** Functions for expressions. It may be called more than once, and in each Spark executor. */
    default List<ScalarFunction> functions() {
        return List.of();
    }

    /** The databases that it describes. */
    default List<Dialect> dialects() {
        return List.of();
    }

    /** Storages by the URL scheme that they serve, such as sftp. Called once for each run, which closes them; connect only on first use. */
    default Map<String, Storage> storages() {
        return Map.of();
    }
}
