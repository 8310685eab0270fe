package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** docs/reference.md is what the code says of itself. Run this test with -Ddocs.update to rewrite it. */
class ReferenceTest {
    private static final String INTRODUCTION = """
            # Reference

            Generated from the source by `ReferenceTest`; do not edit it. The [guides](../README.md#manual) have the rules
            that are not about one attribute. Any element also takes a `description`, and a task or a component a `name`.
            An attribute that is marked † takes no `${variable}`.

            """;

    @Test
    void isCurrent() throws Exception {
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
        Path page = Path.of("../docs/reference.md");
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(page, current);
        }

        assertThat(Files.readString(page))
                .as("The reference is stale: run ReferenceTest with -Ddocs.update")
                .isEqualTo(current);
    }
}
