package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reference and the XSD are what the code says of itself. Run this test with -Ddocs.update to rewrite them. */
class ReferenceTest {
    private static final String INTRODUCTION = """
            # Reference

            Generated from the source by `ReferenceTest`; do not edit it. The [guides](../README.md#manual) have the rules
            that are not about one attribute. Any element also takes a `description`, and a task or a component a `name`.
            An attribute that is marked † takes no `${variable}`.

            """;

    @Test
    void theReferenceIsCurrent() throws IOException {
        ElementReference elements = new ElementReference();
        String current = INTRODUCTION
                + elements.index()
                + "- [Functions](#functions), [error codes](#error-codes), [Maven goals](#maven-goals) and"
                + " [the command line](#command-line)\n"
                + elements.sections()
                + CodeReference.functions()
                + CodeReference.errorCodes()
                + CodeReference.goals()
                + CodeReference.commands();
        assertHolds(Path.of("../docs/reference.md"), current);
    }

    @Test
    void theSchemaIsCurrent(@TempDir Path folder) throws IOException {
        Path written = folder.resolve("tributary.xsd");
        assertThat(new Terminal().etl("schema", "--output", written.toString())).isZero();
        assertHolds(Path.of("../etl-core/src/main/resources/tributary.xsd"), Files.readString(written));
    }

    private static void assertHolds(Path file, String current) throws IOException {
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(file, current);
        }
        assertThat(Files.readString(file))
                .as("%s is stale: run ReferenceTest with -Ddocs.update", file)
                .isEqualTo(current);
    }
}
