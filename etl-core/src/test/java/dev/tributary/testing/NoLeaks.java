package dev.tributary.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test that leaves one of our threads running or, where the system tells, a file in a temporary folder open. */
public final class NoLeaks implements BeforeEachCallback, AfterEachCallback {
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private Set<Thread> threads;
    private List<Path> files;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        threads = Thread.getAllStackTraces().keySet();
        files = openTemporaryFiles();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException, InterruptedException {
        // First, before the collector has had time to close any.
        assertThat(openTemporaryFiles()).as("open files").isSubsetOf(files);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!threads.contains(thread) && thread.getName().startsWith("etl-")) {
                thread.join(Await.PATIENCE.toMillis());
                assertThat(thread.isAlive()).as(thread.getName() + " is alive").isFalse();
            }
        }
    }

    /** Those that this process has open and whose paths have this in them, as links that can be opened though they have no name. */
    public static List<Path> descriptors(String text) throws IOException {
        try (Stream<Path> all = Files.isDirectory(DESCRIPTORS) ? Files.list(DESCRIPTORS) : Stream.empty()) {
            return all.filter(link -> targetOf(link).toString().contains(text)).toList();
        }
    }

    private static List<Path> openTemporaryFiles() throws IOException {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
        return descriptors(temporary.resolve("junit").toString()).stream()
                .map(NoLeaks::targetOf)
                .filter(file -> file.startsWith(temporary))
                .toList();
    }

    private static Path targetOf(Path link) {
        try {
            return Files.readSymbolicLink(link);
        } catch (IOException closedMeanwhile) {
            return link;
        }
    }
}
