package dev.tributary.spark;

import dev.tributary.runtime.Limits;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps one Spark context for all the tests of a JVM, since starting one takes longer than a test. */
public final class OneSpark implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(OneSpark.class, key -> {
            SharedContext.acquire(
                    new Settings(Map.of()),
                    Limits.of(64 << 20, 2, Path.of(System.getProperty("java.io.tmpdir"))),
                    OneSpark.class.getClassLoader());
            return (AutoCloseable) SharedContext::release;
        });
    }
}
