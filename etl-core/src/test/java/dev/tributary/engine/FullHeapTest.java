package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullHeapTest {
    private interface Cleanup extends AutoCloseable {
        @Override
        void close();
    }

    /** With no room for a new error, the JVM throws the same one from the work and from its clean-up. */
    @Test
    void isNoBugWhenTheCleanUpMeetsItToo(@TempDir Path folder) {
        OutOfMemoryError full = new OutOfMemoryError("Java heap space");
        Cleanup cleanup = () -> {
            throw full;
        };
        String log = new Project(folder)
                .call((request, target) -> Job.open(request, false, target, job -> {
                    try (cleanup) {
                        throw full;
                    }
                }))
                .fails("the Java heap is too small")
                .log();
        assertThat(log).doesNotContain("bug");
    }
}
