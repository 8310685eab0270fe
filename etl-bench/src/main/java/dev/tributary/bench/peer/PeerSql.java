package dev.tributary.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A peer's SQL, from the resource that has its workload's name. Statements end with a semicolon at the end of a line,
 * and <code>${data}</code> is the folder of generated files. A line such as {@code -- [before]} begins a section, and
 * what precedes the first is timed.
 */
public record PeerSql(String text) {
    private static final String SECTION = "-- [";

    public static PeerSql of(String workload) {
        URL resource = requireNonNull(PeerSql.class.getResource(workload + ".sql"), workload);
        return new PeerSql(Uncheck.get(() -> IOUtils.toString(resource, UTF_8)));
    }

    PeerSql with(String variable, Path folder) {
        return new PeerSql(text.replace("${" + variable + "}", folder.toString().replace("'", "''")));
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
        String[] statements = new PeerSql(sql).with("data", data).text().split("(?m);$");
        return Stream.of(statements)
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }
}
