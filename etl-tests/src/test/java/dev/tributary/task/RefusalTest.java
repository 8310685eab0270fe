package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Engine;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who hears of data that does not fit a package. */
class RefusalTest {
    private static final String SOURCE = "<csv-source name='a' path='a.csv'/>";
    private static final String LOAD = "<dataflow name='load'>" + SOURCE + "<sort by='total'/><discard/></dataflow>";
    private static final String EARLIER = "<copy-file from='a.csv' to='out/'/>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("a.csv", "id\n1\n");
    }

    private static String tells(String who) {
        return "<on-failure><log message='TOLD " + who + " ${error.kind} ${error.task}'/></on-failure>";
    }

    private static List<String> told(Result result) {
        return result.log()
                .lines()
                .filter(line -> line.contains("TOLD"))
                .map(line -> line.replaceFirst(".*TOLD ", ""))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<sort by='total'/>",
                "<filter where='total != \"\"'/>",
                "<derive><column name='x'>total</column></derive>",
                "<convert><column name='total' type='int32'/></convert>",
                "<select columns='total'/>",
                "<select columns='*, id as ID'/>",
                "<aggregate group-by='total'/>",
                "<lookup input='a' reference='a' on='total'/>",
                "<sort name='s' by='id'/><merge-join left='s' right='s' on='id' columns='total'/>",
                "<select name='b' columns='id as k, id'/><lookup input='a' reference='b' on='id = k'/>",
                "<sort name='s' by='id'/><select name='b' columns='id, id as more'/><compare name='c' old='s' new='b'/>"
                        + "<discard input='c.deleted'/><discard input='c.changed'/><discard input='c.same'/><select input='c.new' columns='id'/>",
                "<discard/><csv-source path='a.csv' sorted-by='total'/>",
                "<csv-destination path='out/a.csv' columns='total'/><select input='a' columns='id'/>"
            })
    void aChangedHeaderRunsTheHandlerAndNoTask(String components) {
        Result result = project.runPackage(
                EARLIER + "<dataflow name='load'>" + SOURCE + components + "<discard/></dataflow>" + tells("package"));

        assertThat(told(result.fails())).containsExactly("package data load");
        assertThat(project.list("out")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<sql-command connection='db'>insert into t values (:total)</sql-command>",
                "<select columns='id, id as kept, id as more'/><scd connection='db' table='t' key='id' type1='kept'/>"
            })
    void soDoesOneThatAWriterOfTablesMeets(String writer) {
        Result result = project.runPackage("<jdbc-connection name='db' url='jdbc:h2:mem:'/><dataflow>" + SOURCE + writer
                + "</dataflow>" + tells("package"));

        assertThat(told(result.fails("No task has run"))).containsExactly("package data dataflow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"><log message='${r.total}'/>", " into='v, v'><log message='${v}'/>"})
    void soDoesOneThatTakesAVariableFromALoopOverRows(String rest) {
        Result result = project.runPackage("<variable name='v'/><foreach-row variable='r'"
                + rest.replaceFirst(">", "><rows>" + SOURCE + "</rows>") + "</foreach-row>" + tells("package"));

        assertThat(told(result.fails())).containsExactly("package data foreach-row");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<dataflow>" + SOURCE + "<filter where='id +'/><discard/></dataflow>",
                "<dataflow>" + SOURCE + "<filter where='nothing(id)'/><discard/></dataflow>",
                "<dataflow>" + SOURCE + "</dataflow>",
                "<dataflow>" + SOURCE + "<pivot key='id'/><discard/></dataflow>",
                "<dataflow><csv-source path='a.csv'><column name='id'/></csv-source><sort by='total'/><discard/></dataflow>",
                LOAD + "<fail mesage=''/>"
            })
    void aMistakeInThePackageRunsNothing(String tasks) {
        assertThat(told(project.runPackage(EARLIER + tasks + tells("package")).isInvalid()))
                .isEmpty();
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void withNoHandlerNothingRunsAndThePackageIsInvalid() {
        project.runPackage(EARLIER + LOAD)
                .isInvalid("there is no column \"total\"", "were read from a.csv.", "nothing was written");
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void theHandlersRoundTheTaskAndOfItsCallersRunFromTheInnermost() {
        project.write(
                        "src/etl/a-called.xml",
                        "<package standalone='false'><parameter name='p' default=''/><sequence on-error='handled' retries='3'>"
                                + LOAD + tells("sequence") + "</sequence>" + tells("${p}") + "</package>")
                .write(
                        "src/etl/notify.xml",
                        "<package standalone='false'><parameter name='text'/><log message='TOLD ${text}'/></package>")
                .write(
                        "src/etl/main.xml",
                        "<package><sequence>" + EARLIER + tells("bystander") + "</sequence>"
                                + "<sequence when='false'>" + LOAD + tells("skipped") + "</sequence>"
                                + "<parallel><run-package package='a-called'><parameter name='p' value='called'/></run-package>"
                                + tells("parallel")
                                + "</parallel><on-failure><run-package package='notify'><parameter name='text' value='${error.message}'/></run-package></on-failure></package>");

        List<String> told = told(project.run().fails("No task has run"));
        assertThat(told.subList(0, 3)).containsExactly("sequence data load", "called data load", "parallel data load");
        assertThat(told.subList(3, told.size())).singleElement().asString().contains("no column \"total\"");
        assertThat(project.list("out")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<csv-source path='none.csv'/>",
                "<csv-source path='none.csv'><column name='id'/></csv-source>",
                "<csv-source path='a.csv'><column name='total'/></csv-source>",
                "<csv-source path='${f}'/><sort by='total'/>",
                "<excel-source path='none.xlsx'/>",
                "<cache-source path='none.cache'/>"
            })
    void whatIsFoundOnlyInTheRunIsOfKindDataToo(String source) {
        Result result = project.runPackage("<foreach-file path='a.csv' variable='f'><dataflow>" + source
                + "<discard/></dataflow></foreach-file>" + tells("package"));

        assertThat(told(result.fails("Nothing was written"))).containsExactly("package data dataflow");
    }

    @Test
    void aValidationLeavesDataOnlyToARunThatFollows() {
        project.write("src/etl/p.xml", "<package>" + LOAD + tells("package") + "</package>");

        assertThat(told(project.validate().isInvalid())).isEmpty();
        project.call(Engine::validateBeforeRun).succeeds("warning: sort: there is no column");
    }
}
