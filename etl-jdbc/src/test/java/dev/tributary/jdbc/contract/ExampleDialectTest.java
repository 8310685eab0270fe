package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dialect of the example extension keeps the contract. */
class ExampleDialectTest extends UnknownDatabaseTest {
    private static final String EXAMPLE =
            "../src/it/extension/row-number/src/main/java/com/example/numbering/HsqlDialect.java";

    @TempDir
    static Path classes;

    @AutoClose
    URLClassLoader extension;

    @BeforeAll
    static void compile() throws IOException {
        Path source = Files.writeString(classes.resolve("Hsql.java"), """
                public class Hsql implements dev.tributary.plan.Extension {
                    public java.util.List<dev.tributary.dialect.Dialect> dialects() {
                        return java.util.List.of(new com.example.numbering.HsqlDialect());
                    }
                }""");
        String[] arguments = {"-proc:none", "-d", classes.toString(), source.toString(), EXAMPLE};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve("dev.tributary.plan.Extension"), "Hsql");
    }

    @BeforeEach
    void addExtension() throws IOException {
        extension = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
        project.with(request -> request.classLoader(extension));
    }

    @Test
    void itsTypesWinOverThoseThatTheDriverLists() {
        String id = "123e4567-e89b-12d3-a456-426614174000";
        String line = id + "," + "x".repeat(5000) + "\n";
        load("id uuid; note string", line, "table='t' create='true'").succeeds("\"ID\" UUID", "\"NOTE\" LONGVARCHAR");
        flow("<jdbc-source connection='db' table='t'/><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(line);
    }
}
