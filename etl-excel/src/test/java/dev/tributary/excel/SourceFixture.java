package dev.tributary.excel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Reads a.xlsx into out.csv. */
abstract class SourceFixture {
    Project project;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = new Project(folder);
    }

    /** Each column is a name, and then perhaps a type and more attributes. */
    Result run(byte[] workbook, String attributes, String... columns) {
        String declared = Stream.of(columns)
                .map(column -> column.split(" ", 3))
                .map(words -> "<column name='" + words[0] + "' type='" + (words.length > 1 ? words[1] : "string") + "' "
                        + (words.length > 2 ? words[2] : "") + "/>")
                .collect(joining());
        String errors = attributes.contains("redirect")
                ? "<csv-destination input='a.error' path='errors.csv' header='false' columns='error_line, error_code, error_text'/>"
                : "";
        return project.write("a.xlsx", workbook)
                .runFlow("<excel-source name='a' path='a.xlsx' " + attributes + ">" + declared
                        + "</excel-source><csv-destination path='out.csv'/>" + errors);
    }

    /** The lines of the output, which must be the same with tiny blocks and spilled strings. */
    List<String> read(byte[] workbook, String attributes, String... columns) {
        run(workbook, attributes, columns).succeeds();
        String roomy = project.read("out.csv");
        Project usual = project;
        project = new Project(usual.folder()).cramped();
        run(workbook, attributes, columns).succeeds();
        project = usual;
        assertThat(project.read("out.csv")).isEqualTo(roomy);
        return List.of(roomy.substring(0, roomy.length() - 1).split("\n", -1));
    }

    List<String> read(Book book, String attributes, String... columns) {
        return read(book.bytes(), attributes, columns);
    }

    Result run(Book book, String attributes, String... columns) {
        return run(book.bytes(), attributes, columns);
    }
}
