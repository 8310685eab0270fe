package dev.tributary.journal;

import dev.tributary.engine.Request.Unfinished;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose package.xml is run again and again. */
abstract class RepeatedRuns {
    static final String DATABASE = "<jdbc-connection name='db' url='jdbc:sqlite:shop.db'/>";
    /** Fails until {@link #mend} is called. */
    static final String FAULT = "<copy-file from='mended' to='mended.copy' if-exists='replace'/>";

    Project project;
    private Unfinished choice = Unfinished.DECIDE;
    private Map<String, String> parameters = Map.of();

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder)
                .with(request -> request.unfinished(choice).parameters(parameters))
                .write("one.csv", "id\n1\n");
    }

    /** A task that adds a line to trace.csv. */
    static String trace(String expression) {
        return """
                <dataflow><csv-source path='one.csv'/><derive><column name='t' type='string'>%s</column></derive>\
                <select columns='t'/><csv-destination path='trace.csv' mode='append' header='false'/></dataflow>
                """.formatted(expression);
    }

    List<String> trace() {
        return project.read("trace.csv").lines().toList();
    }

    void mend() {
        project.write("mended", "");
    }

    void given(String name, String value) {
        parameters = Map.of(name, value);
    }

    void define(String name, String children) {
        project.write(name, "<package>" + children + "</package>");
    }

    Result run(Unfinished how, String... packages) {
        choice = how;
        try {
            return project.run(packages.length == 0 ? new String[] {"package.xml"} : packages);
        } finally {
            choice = Unfinished.DECIDE;
        }
    }

    Result run() {
        return run(Unfinished.DECIDE);
    }

    Result resume() {
        return run(Unfinished.RESUME);
    }

    /** Runs it as far as a gate, and cancels it there. */
    void cutOffAt(String gate) {
        try (Running running = new Running(project, this::run)) {
            running.at(gate).cancel().result().fails();
        }
        Gate.open(project, gate);
    }

    List<String> journals() {
        return project.list(".etl").stream()
                .filter(name -> name.endsWith(".journal"))
                .map(name -> ".etl/" + name)
                .toList();
    }

    List<String> query(String sql) {
        try (java.sql.Connection open = java.sql.DriverManager.getConnection(
                "jdbc:sqlite:" + project.folder().resolve("shop.db"))) {
            return Sql.texts(open, sql);
        } catch (java.sql.SQLException failure) {
            throw new AssertionError(failure);
        }
    }
}
