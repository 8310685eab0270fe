package dev.tributary.task;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What may be tried again, or let pass, after part of the work has taken effect. */
@Tag("slow")
class RetryTest {
    private static final String AGAIN = " retries='1' retry-delay='0s'";
    private static final String FAILS_ONCE = Flaky.failing("once", 1);
    private static final String APPEND =
            "<dataflow><csv-source path='in.csv'/><jdbc-destination connection='db' table='t'/></dataflow>";
    private static final String HALF_DONE =
            "<sql connection='db' auto-commit='true' %s>insert into t values (1); select 1 / 0</sql>";

    private static final String COUNT = "<set variable='i'>@i + 1</set>";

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

    /** A task that appends a line to trace.csv. */
    private static String trace(String expression) {
        return "<dataflow><csv-source path='in.csv'/><derive><column name='x'>" + expression
                + "</column></derive><csv-destination path='trace.csv' columns='x' header='false' mode='append'/></dataflow>";
    }

    private String traced() {
        return project.read("trace.csv").strip().replace('\n', ' ');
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
                "%s%s",
                "<sequence retries='1' retry-delay='0s'>%s%s</sequence>",
                "<sequence when='@i == 0'><sequence>%s</sequence>%s</sequence>",
                "<parallel max-tasks='1'>%s%s</parallel>",
                "<parallel><sequence>%s</sequence>%s</parallel>",
                "<foreach-file path='in.csv' variable='f'>%s%s</foreach-file>",
                "<while condition='@i == 0'>%s%s</while>",
                "<sequence transaction='db'>%s</sequence>%s",
                "<sequence transaction='db'>%s%s</sequence>",
                "<sequence transaction='db'><sequence retries='1' retry-delay='0s'>%s%s</sequence></sequence>",
                "<sequence transaction='db'>%s<on-success>%s</on-success></sequence>",
                "<sequence><on-success>%s</on-success></sequence>%s",
                "<sequence><on-success>%s%s</on-success></sequence>",
                "<sequence on-error='handled'><fail/><on-failure>%s</on-failure></sequence>%s"
            })
    void aRetryRepeatsNothingThatHasTakenEffect(String around) {
        String work = APPEND + COUNT + "<sql connection='db'>insert into t values (2)</sql>" + trace("'a'");
        run("<sequence retries='3' retry-delay='0s'>" + around.formatted(work, Flaky.failing("f", 3)) + "</sequence>"
                        + trace("@i"))
                .succeeds("Trying again");
        assertRows(2);
        assertThat(traced()).isEqualTo("a 1");
    }

    @Test
    void aCalledPackageGoesOnWithItsOwnVariables() {
        project.write(
                "called.xml",
                "<package><parameter name='p'/><variable name='i' type='int32' value='4'/>" + COUNT + trace("@p")
                        + FAILS_ONCE + trace("@i") + "<on-failure>" + trace("'failed'") + "</on-failure></package>");
        run("<run-package package='called'" + AGAIN + "><parameter name='p' value='a'/></run-package>")
                .succeeds();
        assertThat(traced()).isEqualTo("a 5");
    }

    @Test
    void aLoopOverFilesGoesOnInItsPassWithTheListThatItFixed() {
        project.write("drop/a", "").write("drop/b", "").write("drop/c", "");
        run("<foreach-file path='drop/*' variable='f'" + AGAIN + ">" + trace("@[f.name]")
                        + "<move-file from='${f}' to='${f}.done'/><sequence when='@[f.name] == \"b\"'>" + FAILS_ONCE
                        + "</sequence>" + trace("UPPER(@[f.name])") + "</foreach-file>")
                .succeeds("(foreach-file, pass 2: drop/b)");
        assertThat(traced()).isEqualTo("a A b B c C");
    }

    @Test
    void aLoopOverRowsGoesOnInItsPassThoughItsSourceHasGone() {
        project.cramped()
                .write(
                        "rows.csv",
                        IntStream.rangeClosed(1, 40).mapToObj(n -> n + "\n").collect(joining("", "n\n", "")));
        run(retried("<parallel><foreach-row variable='r' into='i'><rows><csv-source path='rows.csv'/></rows>"
                        + "<delete-file path='rows.csv'/><set variable='i'>@i * 2</set><sequence when='@i == 10'>"
                        + FAILS_ONCE
                        + "</sequence>" + trace("@i") + "</foreach-row></parallel>"))
                .succeeds("(foreach-row, pass 5: n is \"5\")");
        assertThat(traced())
                .isEqualTo(
                        IntStream.rangeClosed(1, 40).mapToObj(n -> "" + 2 * n).collect(joining(" ")));
    }

    @Test
    void aRowThatFitsNoVariableIsNotPassedOver() {
        project.write("rows.csv", "n\n1\nx\n3\n");
        run("<foreach-row variable='r' into='i'" + AGAIN + "><rows><csv-source path='rows.csv'/></rows>" + trace("@i")
                        + "</foreach-row>")
                .fails("\"x\"");
        assertThat(traced()).isEqualTo("1");
    }

    @Test
    void aTryThatTimedOutIsGoneOnFrom() {
        try (Running run = project.start("<sequence timeout='2s' retries='100' retry-delay='0s'>" + trace("'a'")
                + "<sequence on-error='handled'>" + Gate.task("slow") + trace("'b'") + "</sequence></sequence>")) {
            Path reached = project.folder().resolve("gates/slow.reached");
            run.at("slow").until("it is forgotten", () -> reached.toFile().delete());
            run.at("slow").open("slow").result().succeeds("did not end within its timeout");
        }
        assertThat(traced()).isEqualTo("a b");
    }

    @Test
    void noTryGoesOnFromWhatAHandlerHasBegunToUndo() {
        Result result = project.runPackage("<sequence timeout='2s'" + AGAIN + "><sequence on-error='handled'>"
                + FAILS_ONCE + "<on-failure>" + Gate.task("never") + "</on-failure></sequence></sequence>");
        assertThat(result.fails("did not end within its timeout").log()).doesNotContain("Trying again");
    }

    @ParameterizedTest
    @CsvSource({"1, a b", "2, a inner outer"})
    void anOnFailureInsideWaitsForTheLastTry(int failures, String expected) {
        run(retried("<sequence>" + trace("'a'") + Flaky.failing("f", failures) + trace("'b'") + "<on-failure>"
                + trace("'inner'") + "</on-failure></sequence><on-failure>" + trace("'outer'") + "</on-failure>"));
        assertThat(traced()).isEqualTo(expected);
    }

    @Test
    void itRunsWhenAnotherFailureForbidsTheTryThatItWaitedFor() {
        run(retried(HALF_DONE.formatted("on-error='continue'") + "<parallel><sequence>" + FAILS_ONCE + "<on-failure>"
                        + trace("'told'") + "</on-failure></sequence></parallel>"))
                .fails();
        assertThat(traced()).isEqualTo("told");
    }

    @Test
    void aFailureThatWasLetPassIsNeitherRepeatedNorForgotten() {
        Result result = run(retried("<sequence on-error='continue'><fail message='oops'/><on-failure>" + trace("'told'")
                + "</on-failure></sequence>" + FAILS_ONCE + trace("'b'")));
        assertThat(result.fails().errors()).singleElement().asString().endsWith("oops");
        assertThat(traced()).isEqualTo("told b");
    }

    @Test
    void aTransactionStartsOverWithItsVariablesAsTheyWere() {
        run("<sequence transaction='db'" + AGAIN + "><while condition='@i != 3'>" + COUNT + APPEND + "</while>"
                        + FAILS_ONCE + "<on-success><log message='${run.summary}'/></on-success></sequence>")
                .succeeds("dataflow: done, 3 times", "script: done");
        assertRows(3);
    }

    @Test
    void aVariableThatAParallelTaskHasSetTooIsNotPutBack() {
        run("<variable name='go' type='boolean' value='false'/><parallel timeout='3m'><sequence transaction='db'"
                        + AGAIN + ">" + COUNT
                        + "<while condition='not @go' max-passes='999999999999'/>" + FAILS_ONCE + "</sequence>"
                        + "<sequence><while condition='@i == 0' max-passes='999999999999'/>" + COUNT
                        + "<set variable='go'>true</set></sequence></parallel>")
                .fails("not yet", "a parallel task has set \"i\" too");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@i + 1", "1 + @[i]", "2 * @i + 1", "@i + @i + 1"})
    void aCountOfItsTriesThatAFailTestsIsNotPutBack(String step) {
        run("<sequence transaction='db'" + AGAIN + ">" + APPEND + "<set variable='i'>" + step
                        + "</set><fail when='@i == 1'/></sequence>")
                .succeeds();
        assertRows(1);
    }

    @Test
    void aCheckThatNeededAnEarlierTaskRepeatedSaysHowToGetThat() {
        run(retried(COUNT + "<fail when='@i == 1'/>")).fails("use a <while>, or give the sequence a transaction");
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
