package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
    private static final String DB = "<jdbc-connection name='db' url='jdbc:h2:./db'/>";
    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder)
                .write("in/a.csv", "id\n1\n")
                .write("in/b.csv", "id\n2\n")
                .write("in/c.csv", "id\n3\n");
    }

    private static String together(String tasks) {
        return DB + "<sequence transaction='db'>" + tasks + "</sequence>";
    }

    private static String copy(String from, String destination) {
        return "<dataflow><csv-source path='" + from + "'/><" + destination + "/></dataflow>";
    }

    @Test
    void whatCannotBeUndoneIsRefused() {
        project.validatePackage(together("<exec program='true'/>")).isInvalid("cannot be undone");
        project.validatePackage(together("<sequence><on-failure><delete-file path='x'/></on-failure></sequence>"))
                .isInvalid("cannot be undone");
        project.validatePackage(together("<parallel><fail/></parallel>")).isInvalid("cannot run at once");
        project.write("child.xml", "<package><move-file from='a' to='b'/></package>");
        project.validatePackage(together("<run-package package='child'/>")).isInvalid("cannot be undone");
        project.validatePackage(DB + "<sequence transaction='bd'/>").isInvalid("\"bd\"");
    }

    @Test
    void sqlThatWouldCommitIsRefused() {
        String task = together("<sql connection='db' %s>%s</sql>");
        project.validatePackage(task.formatted("auto-commit='true'", "select 1"))
                .isInvalid("cannot be undone");
        project.validatePackage(task.formatted("", "/* all */ truncate table t"))
                .isInvalid("Use DELETE");
        project.validatePackage(task.formatted("split='none'", "select 1; drop table t"))
                .isInvalid("drop in");
        project.validatePackage(task.formatted("", "delete from t; commit")).isInvalid("commit in");
        project.validatePackage(task.formatted("", "update t set a = '; commit' -- drop"))
                .succeeds();
    }

    @Test
    void passesAppendToOneFileAndAFailedOneLeavesNothing() {
        project.write("out/all.csv", "id\n0");
        String loop = "<foreach-file path='in/*.csv' variable='f'><sequence on-error='handled'>"
                + copy("${f}", "csv-destination path='out/all.csv' mode='append'")
                + copy("${f}", "csv-destination path='out/last.csv'")
                + "<fail when='@[f.stem] == \"%s\"'/></sequence></foreach-file>";
        project.runPackage(together(loop.formatted("b") + "<fail/>")).fails("on purpose");
        assertThat(project.list("out")).containsExactly("all.csv");
        project.runPackage(together(loop.formatted("b"))).succeeds();
        project.runPackage(together(loop.formatted("c"))).succeeds();
        assertThat(project.read("out/all.csv")).isEqualTo("id\n0\n1\n3\n1\n2\n");
        assertThat(project.read("out/last.csv")).isEqualTo("id\n2\n");
        assertThat(project.list("out")).containsExactly("all.csv", "last.csv");
    }

    @Test
    void flowsAddSheetsToOneWorkbook() {
        project.runPackage(
                        together(copy("in/a.csv", "excel-destination path='out/b.xlsx' sheet='A'")
                                        + copy("in/b.csv", "excel-destination path='out/b.xlsx' sheet='B'"))
                                + "<dataflow><excel-source path='out/b.xlsx' sheet='A'/><csv-destination path='a.csv'/></dataflow>")
                .succeeds();
        assertThat(project.read("a.csv")).isEqualTo("id\n1\n");
        assertThat(project.list("out")).containsExactly("b.xlsx");
    }

    @Test
    void anotherConnectionJoinsAndATimeoutUndoesBoth() {
        String other = "<jdbc-connection name='other' url='jdbc:sqlite:other.db'/>";
        String both = "<sql connection='db'>%1$s</sql><sql connection='other'>%1$s</sql>";
        project.runPackage("<jdbc-connection name='db' url='jdbc:h2:mem:'/>" + other
                        + both.formatted("create table t(id int primary key)")
                        + "<sequence transaction='db' timeout='500ms' on-error='handled'>"
                        + both.formatted("insert into t values (1)")
                        + "<sql connection='db'>select sum(rand()) from system_range(1, 100000000000)</sql></sequence>"
                        + both.formatted("insert into t values (1)"))
                .succeeds("timeout");
    }

    @Test
    void tasksAfterARollbackDoNotRunThoughTheFailureWasLetPass() {
        String load = copy("in/a.csv", "csv-destination path='out/a.csv'") + "<fail on-error='continue'/>";
        project.runPackage(together(load) + "<delete-file path='in/a.csv'/>").fails("rolled back");
        assertThat(project.list("in")).contains("a.csv");
    }
}
