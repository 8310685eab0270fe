package dev.tributary.jdbc.source;

import static java.util.stream.Collectors.joining;

import dev.tributary.engine.StateRequest;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A database "db", and a package whose source "s" replaces out.csv with each night's rows. */
abstract class CursorFixture {
    Project project;
    String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
    String log = "";

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
    }

    String connection() {
        return "<jdbc-connection name='db' url='" + url.replace("&", "&amp;") + "'/>";
    }

    void sql(String... statements) {
        String tasks = Arrays.stream(statements)
                .map(sql -> "<sql connection='db'><![CDATA[" + sql + "]]></sql>")
                .collect(joining());
        project.write("change.xml", "<package>" + connection() + tasks + "</package>")
                .run("change.xml")
                .succeeds();
    }

    /** Columns from "id int32; name string". */
    static String declare(String columns) {
        return Arrays.stream(columns.split("; "))
                .map(column -> column.split(" ", 2))
                .map(parts -> "<column name='" + parts[0] + "' type='" + parts[1] + "'/>")
                .collect(joining());
    }

    static String query(String sql) {
        return "<query><![CDATA[" + sql + "]]></query>";
    }

    static String flow(String attributes, String children) {
        String errors = attributes.contains("redirect")
                ? "<csv-destination input='s.error' path='bad.csv' header='false' columns='error_code, error_text'/>"
                : "";
        return "<dataflow><jdbc-source name='s' connection='db' " + attributes + ">" + children
                + "</jdbc-source><csv-destination path='out.csv' header='false'/>" + errors + "</dataflow>";
    }

    Result run(String tasks) {
        Result result = project.write("package.xml", "<package>" + connection() + tasks + "</package>")
                .run("package.xml");
        log = result.log();
        return result;
    }

    /** The rows that a run gives, with a space between them. */
    String night(String attributes, String children) {
        run(flow(attributes, children)).succeeds();
        return project.read("out.csv").strip().replace('\n', ' ');
    }

    Result state(List<String> resets, List<String> sets) {
        return project.call((request, lines) -> new StateRequest(List.of(), resets, sets)
                .execute(request.paths(List.of(Path.of("package.xml"))), lines));
    }

    Result set(String value) {
        return state(List.of(), List.of("s=" + value));
    }
}
