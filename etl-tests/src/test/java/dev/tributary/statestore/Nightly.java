package dev.tributary.statestore;

import dev.tributary.engine.StateRequest;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** A project whose packages load arriving files into a file or into an embedded database. */
final class Nightly {
    static final String TO_FILE = "<csv-destination mode='append' path='out/all.csv'/>";
    static final String TO_TABLE = "<jdbc-destination connection='db' table='log' create='true'/>";

    final Project project;

    Nightly(Path folder) {
        project = new Project(folder).write("in/1.csv", "id\n1\n");
    }

    static String flow(String name, String path, String destinations) {
        return "<dataflow><csv-source name='%s' path='%s' once='true'><column name='id' type='int32'/></csv-source>%s</dataflow>"
                .formatted(name, path, destinations);
    }

    static String flow(String name, String destinations) {
        return flow(name, "in/*.csv", destinations);
    }

    Nightly define(String name, String tasks) {
        project.write("src/etl/" + name + ".xml", """
                <package>
                  <jdbc-connection name="db" url="jdbc:h2:./db"/>
                  <jdbc-connection name="other" url="jdbc:h2:./other"/>
                  %s
                </package>
                """.formatted(tasks));
        return this;
    }

    Result run() {
        return project.run();
    }

    Result show() {
        return project.call(StateRequest.SHOW::execute);
    }

    Result reset(String name) {
        return project.call(new StateRequest(List.of(), List.of(name), List.of())::execute);
    }

    Result set(String assignment) {
        return project.call(new StateRequest(List.of(), List.of(), List.of(assignment))::execute);
    }

    Result rename(String assignment) {
        return project.call(new StateRequest(List.of(assignment), List.of(), List.of())::execute);
    }

    void sql(String connection, String sql) {
        project.runPackage("<jdbc-connection name='c' url='jdbc:h2:./%s'/><sql connection='c'>%s</sql>"
                        .formatted(connection, sql))
                .succeeds();
    }

    /** The ids that a destination has, in order. */
    String loaded(String destination) {
        if (destination.equals(TO_FILE)) {
            return project.read("out/all.csv")
                    .substring("id\n".length())
                    .strip()
                    .replace('\n', ' ');
        }
        project.runPackage("""
                <jdbc-connection name='c' url='jdbc:h2:./db'/>
                <dataflow>
                  <jdbc-source connection='c' table='log' order-by='id'/>
                  <csv-destination path='seen.csv' header='false'/>
                </dataflow>
                """).succeeds();
        return project.read("seen.csv").strip().replace('\n', ' ');
    }

    void loseState(String destination) {
        if (destination.equals(TO_FILE)) {
            remove(".etl");
        } else {
            sql("db", "delete from tributary_state");
        }
    }

    void remove(String path) {
        try {
            PathUtils.delete(project.folder().resolve(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Path stateFile() throws IOException {
        try (var files = Files.walk(project.folder().resolve(".etl"))) {
            return files.filter(file -> file.toString().endsWith(".state"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
