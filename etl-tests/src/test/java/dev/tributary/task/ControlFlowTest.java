package dev.tributary.task;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ControlFlowTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("one.csv", "x\n");
    }

    /** A task that leaves a file of this name in trace/. */
    private static String note(String text, String attributes) {
        return "<copy-file from='one.csv' to='trace/%s' if-exists='rename' %s/>".formatted(text, attributes);
    }

    private static String note(String text) {
        return note(text, "");
    }

    private List<String> trace() {
        return project.list("trace");
    }

    @Test
    void whenChoosesAndNullFails() {
        String declared = "<variable name='n' type='int32' value='2'/><variable name='none' type='boolean'/>";
        project.runPackage(declared + note("yes", "when='@n > 1'") + note("${none}", "when='@n > 2'"))
                .succeeds("is skipped");
        assertThat(trace()).containsExactly("yes");
        project.runPackage(declared + note("never", "when='@none'")).fails("NULL");
        project.validatePackage(declared + note("never", "when='@n'")).isInvalid("int32");
    }

    @Test
    void whileRepeatsUpToItsCeiling() {
        String loop =
                "<variable name='i' type='int32' value='0'/><while condition='@i &lt; 3' %s><set variable='i'>@i + 1</set>"
                        + note("pass${i}") + "</while>";
        project.runPackage(loop.formatted("")).succeeds();
        assertThat(trace()).containsExactly("pass1", "pass2", "pass3");
        project.runPackage(loop.formatted("max-passes='2'")).fails("still true after 2 passes");
    }

    @Test
    void aParameterCannotBeSetAndAValueMustFit() {
        project.validatePackage("<parameter name='p' default='1'/><set variable='p'>'x'</set>")
                .isInvalid("Declare a <variable>");
        project.runPackage("<variable name='v' type='string(2)'/><set variable='v'>'abc'</set>")
                .isInvalid("too many for a string(2)");
    }

    @Test
    void continueGoesOnButStillFailsTheRun() {
        Result result = project.runPackage("<sequence><fail name='first' message='oops' on-error='continue'/>"
                + note("inside") + "</sequence>" + note("after") + "<on-success>" + note("success")
                + "</on-success><on-failure>" + note("failure of ${error.task}") + "</on-failure>");
        assertThat(result.fails().errors()).containsExactly("package.xml:[1,20] fail \"first\": oops");
        assertThat(trace()).containsExactly("after", "failure of first", "inside");
    }

    @Test
    void handledGoesOnAfterItsHandlerAndTheRunSucceeds() {
        project.runPackage(
                        "<sequence on-error='handled'><dataflow><csv-source path='one.csv' header='false'><column name='n' type='int32'/></csv-source><discard/></dataflow>"
                                + note("unreached") + "<on-failure>" + note("${error.kind}")
                                + "</on-failure></sequence><on-success>" + note("success") + "</on-success>")
                .succeeds("is not an int32", "Going on");
        assertThat(trace()).containsExactly("data", "success");
    }

    @Test
    void handlersRunFromTheInnermostAndKeepTheFirstFailure() {
        Result result = project.runPackage(
                "<sequence><fail message='first'/><on-failure>" + note("a")
                        + "<fail message='second'/></on-failure></sequence>"
                        + "<on-failure><move-file from='trace/a' to='trace/b'/><fail message='${error.message} | ${run.summary}'/></on-failure>");
        assertThat(result.fails("fail: failed").errors())
                .hasSize(3)
                .last()
                .asString()
                .endsWith("fail: first");
        assertThat(trace()).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<on-success>%s</on-success>", "<fail/><on-failure>%s</on-failure>"})
    void handledDoesNotCoverAFailedHandler(String handler) {
        project.runPackage("<sequence on-error='handled'>" + handler.formatted("<fail message='stuck'/>")
                        + "</sequence>" + note("after"))
                .fails("stuck");
        assertThat(trace()).containsExactly("after");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<sequence on-error='handled'><fail/><on-failure><fail/></on-failure></sequence>%s",
                "<sequence><fail/><on-failure>%s</on-failure></sequence>"
            })
    void aTimeoutDoesNotHideABrokenHandler(String tasks) {
        project.runPackage("<sequence timeout='2s' on-error='handled'>" + tasks.formatted(Gate.task("never"))
                        + "</sequence>" + note("after"))
                .fails("did not end within its timeout");
        assertThat(trace()).containsExactly("after");
    }

    @Test
    void theRowsOfALoopSeeOneValueOfAVariableAndItsTasksSeeEach() {
        String reads = IntStream.range(0, 50)
                .mapToObj(n -> "<derive><column name='c" + n + "'>@n</column></derive>")
                .collect(joining());
        project.write("row.csv", "id\n1\n").runPackage("""
                <variable name="n" type="int64" value="0"/><variable name="passes" type="int32" value="0"/>
                <parallel>
                  <while condition="@passes != 20" max-passes="999999999999" timeout="3m"><set variable="n">@n + 1</set></while>
                  <while condition="@passes != 20">
                    <foreach-row variable="r" on-error="continue">
                      <rows><csv-source path="row.csv"/>%s</rows>
                      <set variable="passes">@passes + 1</set>
                      <fail when="@[r.c0] != @[r.c49]" message="the rows saw two values"/>
                    </foreach-row>
                  </while>
                </parallel>
                """.formatted(reads)).succeeds();
    }

    @Test
    void aFilesNameIsNoGlobEvenAfterSet() {
        project.write("in/*.csv", "")
                .write("in/keep.csv", "")
                .write("in/x.tmp", "")
                .runPackage("""
                <variable name="v"/>
                <foreach-file path="in/*.csv" variable="f" exclude="keep*"><set variable="v">@f</set><delete-file path="${v}"/></foreach-file>
                <set variable="v">'in/*' + '.tmp'</set><delete-file path="${v}"/>
                <foreach-file path="ni/*" variable="f"/>
                """)
                .succeeds("the folder of ni/* does not exist");
        assertThat(project.list("in")).containsExactly("keep.csv");
    }

    @Test
    void aFailedOnSuccessDoesNotStartOnFailure() {
        project.runPackage(note("work") + "<on-success><fail/></on-success><on-failure>" + note("failure")
                        + "</on-failure>")
                .fails();
        assertThat(trace()).containsExactly("work");
    }

    @Test
    void retriesUntilItWorksAndHandlesOnlyTheLastFailure() {
        String flaky =
                "<variable name='i' type='int32' value='0'/><sequence retries='%d' retry-delay='0s'><set variable='i'>@i + 1</set>%s"
                        + "<on-failure>" + note("failed at ${i}") + "</on-failure></sequence>";
        project.runPackage(flaky.formatted(2, Flaky.failing("a", 2))).succeeds("Trying again in 0s (2 of 2)");
        project.runPackage(flaky.formatted(1, Flaky.failing("b", 2))).fails();
        assertThat(trace()).containsExactly("failed at 1");
    }

    @Test
    void aTimeoutCancelsTheWorkAndItsHandlerStillRuns() {
        project.runPackage(
                        "<sequence timeout='50ms'><while condition='true' max-passes='999999999999' on-error='handled'/>"
                                + note("unreached") + "<on-failure>" + note("late") + "</on-failure></sequence>")
                .fails("did not end within its timeout of 50ms");
        assertThat(trace()).containsExactly("late");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void foreachFileHasAFixedListAndNeverReadsANameAsAGlob() {
        project.write("in/*.v1.csv", "n\n1")
                .write("in/b${x}.csv", "n\n2")
                .write("in/skip.csv", "")
                .write("in/old/c.csv", "")
                .runPackage("""
                        <foreach-file path="in/**/*.csv" variable="f" exclude="sk*, in/old/*">
                          <dataflow><csv-source path="${f}"/><csv-destination path="all.csv" mode="append"/></dataflow>
                          <copy-file from="${f}" to="in/z${f.stem}.${f.extension}"/>
                        </foreach-file>
                        <foreach-file path="in/*.csv" variable="f" min-age="1h"><fail/></foreach-file>
                        """)
                .succeeds("2 files in", "0 files in");
        assertThat(project.read("all.csv")).isEqualTo("n\n1\n2\n");
        assertThat(project.list("in")).contains("z*.v1.csv", "zb${x}.csv");
    }

    @Test
    void aLoopsHandlerSeesThePassThatFailed() {
        project.write("in/a", "")
                .write("in/b", "")
                .runPackage("<foreach-file path='in/*' variable='f'><fail when='@[f.name] == \"b\"'/><on-failure>"
                        + note("${f.name}") + "</on-failure></foreach-file>")
                .fails();
        assertThat(trace()).containsExactly("b");
    }

    @Test
    void foreachRowGivesTypedVariables() {
        project.cramped()
                .write(
                        "a.csv",
                        "n,Full Name\n"
                                + IntStream.range(0, 40)
                                        .mapToObj(row -> row + ",r" + row + "\n")
                                        .collect(joining()))
                .runPackage("""
                        <variable name="sum" type="int64" value="0"/>
                        <foreach-row variable="row">
                          <rows><csv-source path="a.csv"><column name="n" type="int32"/><column name="Full Name"/></csv-source><sort by="n desc"/></rows>
                          <set variable="sum">@sum + @[row.n]</set>
                        """ + note("${row.Full_Name} ${sum}", "when='@[row.n] == 0'") + "</foreach-row>")
                .succeeds();
        assertThat(trace()).containsExactly("r0 780");
    }

    @Test
    void parallelTasksWaitOnlyForThoseTheyName() {
        project.runPackage("""
                <variable name="go" type="boolean" value="false"/>
                <parallel timeout="3m">
                  <move-file after="waits, sets" from="trace/waited" to="trace/last"/>
                  <sequence name="waits"><foreach-file path="one.csv" variable="f"><sequence retries="100000" retry-delay="5ms"><fail when="not @go"/></sequence></foreach-file>%s</sequence>
                  <set name="sets" variable="go">true</set>
                </parallel>
                """.formatted(note("waited"))).succeeds("[sets] ");
        assertThat(trace()).containsExactly("last");
        project.runPackage("<parallel><fail name='a'/>" + note("never", "after='a'") + "</parallel>")
                .fails();
        assertThat(trace()).containsExactly("last");
    }

    @Test
    void aCalledPackageTakesArgumentsAndMayRecurseUnderACondition() {
        project.write(
                        "src/etl/lib/count.xml",
                        "<package standalone='false'><parameter name='n' type='int32'/><variable name='less' type='int32'/>"
                                + note("${n}")
                                + "<set variable='less'>@n - 1</set><run-package package='count' when='@n != 1'><parameter name='n' value='${less}'/></run-package></package>")
                .write(
                        "src/etl/main.xml",
                        "<package><parameter name='from' default='3'/><run-package package='lib/count'><parameter name='n' value='${from}'/></run-package></package>")
                .run()
                .succeeds();
        assertThat(trace()).containsExactly("1", "2", "3");
        project.with(request -> request.parameters(Map.of("from", "0"))).run().fails("more than 50 deep");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            <run-package package='package'/>                          ~ would call itself without end
            <run-package package='pakage'/>                           ~ Did you mean "package"?
            <run-package package='package' when='true'><parameter name='x' value='1'/></run-package> ~ has no parameter "x"
            <parallel><fail name='a' after='b'/><fail name='b' after='a'/></parallel> ~ Break the circle
            <parallel><fail name='load'/><fail after='laod'/></parallel> ~ Did you mean "load"?
            <fail name='a'/><fail after='a'/>                         ~ after is for tasks within <parallel>
            <on-failure/><fail/>                                      ~ Move it to the end
            <fail message='${error.message}'/>                        ~ "error.message" has a value only inside <on-failure>
            <on-success><log message='${error.kind}'/></on-success>   ~ "error.kind" has a value only inside <on-failure>
            <log message='${run.summary}'/>                           ~ only inside <on-success> and <on-failure>
            <log when='@[error.task] == "a"' message=''/>             ~ only inside <on-failure>
            <log message='${run.sumary}'/>                            ~ Did you mean "run.summary"?
            <foreach-file path='*' variable='f'/><fail message='${f}'/> ~ there is no parameter or variable "f"
            <variable name='f'/><foreach-file path='*' variable='f'/> ~ already declared
            <fail timout='1s'/>                                       ~ Did you mean "timeout"?
            <fail timeout='soon'/>                                    ~ like 500ms
            <sequence><on-failure><copy-file from='a'/></on-failure></sequence> ~ it has no to
            """)
    void mistakesAreFoundAtBuildTime(String tasks, String message) {
        assertThat(project.validatePackage(tasks).isInvalid(message).errors()).hasSize(1);
    }

    @Test
    void aMistakeFoundWhileATaskRunsIsItsFailure() {
        project.runPackage("<variable name='p' value='x'/><smtp-connection name='m' host='127.0.0.1' port='${p}'/>"
                        + "<send-mail connection='m' from='a@example.com' to='b@example.com'>Hi</send-mail>"
                        + "<on-failure>" + note("${error.task}") + "</on-failure>")
                .fails("send-mail: \"x\" is not a port");
        assertThat(trace()).containsExactly("send-mail");
    }

    /** Stands for a task whose rows fill the heap. */
    public static final class Greedy implements TaskScript {
        @Override
        public void run(TaskContext context) {
            throw new OutOfMemoryError();
        }
    }

    @Test
    void aFullHeapStartsOnFailureAndIsNotTriedAgain() {
        Result result = project.runPackage("<script retries='1' class='" + Greedy.class.getName() + "'/><on-failure>"
                + note("told") + "</on-failure>");
        assertThat(result.fails("heap is too small").log()).doesNotContain("Trying again");
        assertThat(trace()).containsExactly("told");
    }

    @Test
    void parallelTasksThatCountInOneVariableLoseNothing() {
        String counter =
                "<while condition='@%1$s &lt; 200'><set variable='%1$s'>@%1$s + 1</set><set variable='n'>@n + 1</set></while>";
        String declared =
                "<variable name='%s' type='int32' value='0'/>".repeat(3).formatted("a", "b", "n");
        project.runPackage(declared + "<parallel>" + counter.formatted("a") + counter.formatted("b") + "</parallel>"
                        + note("${n}"))
                .succeeds();
        assertThat(trace()).containsExactly("400");
    }
}
