package dev.tributary.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A peer's SQL, from the resource that has its workload's name. Statements end with a semicolon at the end of a line,
 * and <code>${data}</code> is the folder of generated files. A line such as {@code -- [before]} begins a section, and
 * what precedes the first is timed.
 */
public record SqlScript(String text) {
    private static final String SECTION = "-- [";

    public static SqlScript of(String workload) {
        try (InputStream in = requireNonNull(SqlScript.class.getResourceAsStream(workload + ".sql"), workload)) {
            return new SqlScript(new String(in.readAllBytes(), UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public List<String> timed(Path data) {
        return statements(0, data);
    }

    public List<String> section(String name, Path data) {
        int heading = text.indexOf(SECTION + name + "]");
        return heading < 0 ? List.of() : statements(text.indexOf('\n', heading), data);
    }

    private List<String> statements(int start, Path data) {
        int end = text.indexOf(SECTION, start);
        String sql = text.substring(start, end < 0 ? text.length() : end).replaceAll("(?m)^--.*$", "");
        return Stream.of(sql.split("(?m);$"))
                .map(statement ->
                        statement.strip().replace("${data}", data.toString().replace("'", "''")))
                .filter(statement -> !statement.isEmpty())
                .toList();
    }
}
