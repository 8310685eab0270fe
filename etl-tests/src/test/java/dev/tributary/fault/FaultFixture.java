package dev.tributary.fault;

import static java.util.stream.Collectors.joining;

import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A project, in a test that must leave no thread running and no file open. */
@ExtendWith(NoLeaks.class)
abstract class FaultFixture {
    static final String ID_TEXT = "<column name='id' type='int32'/><column name='text'/>";

    Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    /** Lines of id and text, of about 50 bytes, which do not compress well. */
    static String lines(int from, int to) {
        Random random = new Random(from);
        return IntStream.rangeClosed(from, to)
                .mapToObj(id -> id + ",x" + new UUID(random.nextLong(), random.nextLong()) + "\n")
                .collect(joining());
    }

    /** A source of such lines, named "in". */
    static String source(String path) {
        return "<csv-source name='in' path='" + path + "' header='false'>" + ID_TEXT + "</csv-source>";
    }

    static String flow(String... components) {
        return "<dataflow>" + String.join("", components) + "</dataflow>";
    }

    static String csv(String path, String mode) {
        return "<csv-destination path='" + path + "' mode='" + mode + "' header='false'/>";
    }

    Path file(String path) {
        return project.folder().resolve(path);
    }
}
