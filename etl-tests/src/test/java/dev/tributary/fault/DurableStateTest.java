package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An embedded database dies with the run, and must keep what the next task has relied on. */
@Tag("slow")
class DurableStateTest extends FaultFixture {
    private static final String PLAIN_USER = ";USER=loader;PASSWORD=loader7";

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:./db", "jdbc:h2:./db" + PLAIN_USER, "jdbc:sqlite:db", "jdbc:duckdb:db"})
    void rowsAndStateOutliveAKillJustAfterTheirCommit(String url) throws IOException {
        String owner = Store.connection("db", url.replace(PLAIN_USER, ""));
        String grant = url.endsWith(PLAIN_USER)
                ? "; create user loader password 'loader7'; grant alter any schema to loader"
                : "";
        project.runPackage(owner + "<sql connection='db'>create table t(id int, text varchar(50))" + grant + "</sql>")
                .succeeds();
        project.write("in/1.csv", lines(1, 3));
        String load = flow(
                "<csv-source path='in/*.csv' once='true' header='false'>" + ID_TEXT + "</csv-source>",
                "<jdbc-destination connection='db' table='t'/>");
        try (Forked run = Forked.brief(project, Store.connection("db", url) + load + Gate.task("loaded"))) {
            run.at("loaded").kill();
        }

        project.runPackage(owner
                        + flow("<jdbc-source connection='db' table='t' order-by='id'/>", csv("rows.csv", "replace"))
                        + flow(
                                "<jdbc-source connection='db'><query>select count(*) as n from tributary_state where part_number = 0 and entry_name like 'csv%'</query></jdbc-source>",
                                csv("heads.csv", "replace")))
                .succeeds();
        assertThat(project.read("rows.csv")).isEqualTo(lines(1, 3));
        assertThat(project.read("heads.csv")).isEqualTo("1\n");
    }
}
