package dev.tributary.spark;

import dev.tributary.runtime.Limits;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps one Spark context for all the tests of a JVM, since starting one takes longer than a test. */
final class OneSpark implements BeforeAllCallback {
    static void acquire() {
        SharedContext.acquire(
                new Settings(Map.of()),
                Limits.of(64 << 20, 2, Path.of(System.getProperty("java.io.tmpdir"))),
                OneSpark.class.getClassLoader());
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(OneSpark.class, key -> {
            acquire();
            return (AutoCloseable) SharedContext::release;
        });
    }
}
