package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may be tried again, or let pass, after part of the work has taken effect. */
class RetryTest {
    private static final String AGAIN = " retries='1' retry-delay='0s'";
    private static final String FAILS_ONCE = "<set variable='i'>@i + 1</set><fail when='@i == 1'/>";
    private static final String APPEND =
            "<dataflow><csv-source path='in.csv'/><jdbc-destination connection='db' table='t'/></dataflow>";
    private static final String HALF_DONE =
            "<sql connection='db' auto-commit='true' %s>insert into t values (1); select 1 / 0</sql>";

    private static final String WARNING = "That appends the rows of";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", "id\n1\n");
        run("<sql connection='db'>create table t(id int)</sql>").succeeds();
    }

    private Result run(String tasks) {
        return project.runPackage(
                "<variable name='i' type='int32' value='0'/><jdbc-connection name='db' url='jdbc:h2:./db'/>" + tasks);
    }

    private void succeedsUnwarned(String tasks) {
        assertThat(run(tasks).succeeds().log()).contains("Trying again").doesNotContain(WARNING);
    }

    private void assertRows(int count) {
        run("<sql connection='db' into='i'>select count(*) from t</sql><log message='t has ${i}.'/>")
                .succeeds("t has " + count + ".");
    }

    private static String retried(String tasks) {
        return "<sequence" + AGAIN + ">" + tasks + "</sequence>";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "<parallel>%s</parallel>",
                "<foreach-file path='in.csv' variable='f'>%s</foreach-file>",
                "<sequence transaction='db'>%s</sequence>",
                "<sequence><on-success>%s</on-success></sequence>"
            })
    void aContainerThatHasAppendedSaysThatItAppendsAgain(String around) {
        assertThat(run(retried(around.formatted(APPEND) + FAILS_ONCE))
                        .succeeds()
                        .log())
                .contains(WARNING);
        assertRows(2);
    }

    @Test
    void soDoesAPackageThatHasAppendedToAFile() {
        project.write(
                "called.xml",
                "<package><dataflow><csv-source path='in.csv'/><csv-destination path='all.csv' mode='append'/></dataflow><fail/></package>");
        assertThat(run("<run-package package='called'" + AGAIN + "/>").fails().log())
                .contains(WARNING);
        assertThat(project.read("all.csv")).isEqualTo("id\n1\n1\n");
    }

    @Test
    void workThatCanBeRepeatedIsTriedAgain() {
        succeedsUnwarned(retried(APPEND.replace("table=", "mode='replace' table=")
                + APPEND.replace("<jdbc", "<filter where='false'/><jdbc")
                + FAILS_ONCE));
        assertRows(1);
    }

    @Test
    void appendsThatWereRolledBackOrCameInAnEarlierPassDoNotCount() {
        succeedsUnwarned("<sequence transaction='db'" + AGAIN + ">" + APPEND + FAILS_ONCE + "</sequence>");
        succeedsUnwarned("<sequence transaction='db'>" + retried(APPEND + FAILS_ONCE) + "</sequence>");
        succeedsUnwarned(
                "<while condition='@i &lt; 3'>" + retried(FAILS_ONCE.replace("== 1", "== 2") + APPEND) + "</while>");
        assertRows(4);
    }

    @Test
    void aScriptThatHasCommittedRowsSaysSoAndIsNotTriedAgain() {
        run(HALF_DONE.formatted(AGAIN)).fails("stay changed, since it has auto-commit");
        run("<sql connection='db'" + AGAIN
                        + ">insert into t values (1);\ncreate table if not exists u(id int);\nselect 1 / 0</sql>")
                .fails("may stay changed, since the statement on line 2 can commit");
        assertRows(2);
    }

    @Test
    void aScriptWhoseChangesWereUndoneIsTriedAgain() {
        Result result = run("<sql connection='db'" + AGAIN
                        + ">create table if not exists u(id int); insert into t values (1); select 1 / 0</sql>")
                .fails();
        assertThat(result.log()).contains("Trying again").doesNotContain("stay changed");
        assertRows(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s<fail/>",
                "<parallel max-tasks='1'>%s<fail/></parallel>",
                "<while condition='true' max-passes='1'>%s</while>",
                "<sequence><fail/><on-failure>%s</on-failure></sequence>"
            })
    void anotherFailureDoesNotHideOneThatMustNotBeRepeated(String around) {
        run(retried(around.formatted(HALF_DONE.formatted("on-error='continue'"))))
                .fails();
        assertRows(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sequence", "parallel max-tasks='1'"})
    void anotherFailureDoesNotHideOneThatCannotBeHandled(String container) {
        String broken = "<sequence on-error='handled'><fail/><on-failure><fail/></on-failure></sequence>";
        String around = "<" + container + " on-error='handled'>%s</" + container.split(" ", -1)[0] + ">";
        run(around.formatted("<fail on-error='continue'/>" + broken)).fails();
        run(around.formatted(broken + "<fail/>")).fails();
    }
}
