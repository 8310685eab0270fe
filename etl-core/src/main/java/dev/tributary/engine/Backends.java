package dev.tributary.engine;

import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Backend;
import dev.tributary.runtime.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the engine that a request names. */
final class Backends {
    private Backends() {}

    /** Null if there is none, which is reported. It lasts as long as the session. */
    static @Nullable Backend open(String name, Request request, Session session, Problems problems) {
        List<String> names = new ArrayList<>(List.of(Request.EMBEDDED));
        for (Backend backend : ServiceLoader.load(Backend.class, request.classLoader)) {
            if (backend.name().equals(name)) {
                backend.configure(request.properties);
                return session.share(Backend.class, Backend.class, () -> backend);
            }
            names.add(backend.name());
        }
        problems.error(
                null,
                "there is no engine " + Wording.quoted(name) + " on the class path, only " + Wording.list(names)
                        + ". Correct the name, or add the engine's module to the plugin's dependencies.");
        return null;
    }
}
