package dev.tributary.component.cache;

import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.runtime.Session;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cache files that the data flows validated so far will write. A later flow is validated against those, since what
 * is on disk is missing, or left from an earlier version of the package.
 */
final class PlannedCaches implements Session.Shared {
    private final Map<Path, CacheHeader> headers = new HashMap<>();

    static void promise(Binder binder, FilePath path, CacheHeader header) {
        if (!binder.isRunning() && path.isKnown()) {
            of(binder).put(FilePath.identity(binder.resolve(path)), header);
        }
    }

    static @Nullable CacheHeader promised(Binder binder, FilePath path) {
        return binder.isRunning() || !path.isKnown() ? null : of(binder).get(FilePath.identity(binder.resolve(path)));
    }

    private static Map<Path, CacheHeader> of(Binder binder) {
        return binder.environment()
                .session()
                .share(PlannedCaches.class, PlannedCaches.class, PlannedCaches::new)
                .headers;
    }

    @Override
    public void close() {
        headers.clear();
    }
}
