package dev.tributary.jdbc.contract;

import static java.util.stream.Collectors.joining;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with an empty database of one kind, as the connection "db". */
abstract class DatabaseFixture {
    static final String STOCK =
            "create table stock(id int primary key, n int not null); insert into stock values (1, 10); insert into stock values (2, 20)";
    static final String ID_N = "id int32; n int32";

    Project project;
    String url;

    /** The URL of a database with no tables. */
    abstract String emptyDatabase() throws SQLException;

    /** The definition of a key that the database numbers. */
    abstract String identity();

    /** A column's name that would end a statement if it were not quoted. */
    String oddName() {
        return "it's; --";
    }

    boolean keepsIdentities() {
        return true;
    }

    boolean hasChecks() {
        return true;
    }

    @BeforeEach
    void begin(@TempDir Path folder) throws SQLException {
        project = new Project(folder);
        url = emptyDatabase();
    }

    String connection() {
        return "<jdbc-connection name='db' url='" + url.replace("&", "&amp;") + "'/>";
    }

    Result run(String tasks) {
        return project.runPackage(connection() + tasks);
    }

    Result flow(String components) {
        return run("<dataflow>\n" + components + "</dataflow>");
    }

    void sql(String statements) {
        run("<sql connection='db'><![CDATA[" + statements + "]]></sql>").succeeds();
    }

    /** Columns from "id int32; name string". */
    static String declare(String columns) {
        return Arrays.stream(columns.split("; "))
                .map(column -> column.split(" ", 2))
                .map(parts -> "<column name='" + parts[0] + "' type='" + parts[1] + "'/>")
                .collect(joining());
    }

    /** A source of these lines. */
    String rows(String name, String columns, String lines) {
        project.write(name + ".csv", lines);
        return "<csv-source name='" + name + "' path='" + name + ".csv' header='false' empty-rows='keep'>"
                + declare(columns) + "</csv-source>\n";
    }

    static String source(String attributes, String columns) {
        return "<jdbc-source connection='db' " + attributes + ">" + declare(columns) + "</jdbc-source>\n";
    }

    static String destination(String attributes) {
        return "<jdbc-destination connection='db' " + attributes + "/>\n";
    }

    Result load(String columns, String lines, String attributes) {
        return flow(rows("in", columns, lines) + destination(attributes));
    }

    /** Loads with on-error="redirect", and returns these columns of the refused rows. */
    String refused(String columns, String lines, String attributes, String shown) {
        flow(rows("in", columns, lines) + destination("name='load' on-error='redirect' " + attributes)
                        + "<csv-destination input='load.error' path='refused.csv' header='false' columns='" + shown
                        + "'/>")
                .succeeds();
        return project.read("refused.csv");
    }

    /** The table's rows in the order of the first column. */
    String stored(String table, String columns) {
        return read("table='" + table + "' order-by='" + columns.split(" ", 2)[0] + "'", columns);
    }

    String read(String attributes, String columns) {
        flow(source(attributes, columns) + "<csv-destination path='stored.csv' header='false'/>")
                .succeeds();
        return project.read("stored.csv");
    }

    static String numbered(int from, int to, IntFunction<String> rest) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(id -> id + "," + rest.apply(id) + "\n")
                .collect(joining());
    }
}
