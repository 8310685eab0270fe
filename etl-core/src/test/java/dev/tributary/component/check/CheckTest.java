package dev.tributary.component.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private static final String SOURCE =
            "<csv-source path='in.csv'><column name='k'/><column name='x' type='int32'/></csv-source>";
    private static final String OUT = "<csv-destination path='out/rows.csv'/>";
    private static final String ROWS = "k,x\nb,1\na,-2\nc,\nb,4\n";

    private Project project;

    @BeforeEach
    void writeRows(@TempDir Path folder) {
        project = new Project(folder).cramped().write("in.csv", ROWS);
    }

    private Result check(String attributes) {
        return project.runFlow(SOURCE + "<assert " + attributes + "/>" + OUT);
    }

    @Test
    void aBrokenRuleShowsItsValuesAndCommitsNothing() {
        check("that='x > 0' message='Refunds belong elsewhere.'")
                .fails("Refunds belong elsewhere: `x > 0` is false for x -2");
        check("that='x > -5'").fails("is NULL for x NULL");
        check("that='sum(x) == count(*)'").fails("is false for sum(x) 3, count(*) 4");
        check("that='count(*) == 1' group-by='k'").fails("is false for k \"b\", count(*) 2");
        project.write("in.csv", "k,x\n");
        check("that='count(*) > 0'").fails("count(*) 0");
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void rowsPassUnchanged() {
        for (String rule : List.of(
                "that='x is null or x > -5'", "that='count(distinct k) == 3'", "that='3 > count(*)' group-by='k'")) {
            check(rule).succeeds();
            assertThat(project.read("out/rows.csv")).isEqualTo(ROWS);
        }
    }

    @Test
    void someRowsMayBeRedirected() {
        String flow = SOURCE + "<assert name='a' that='x > 0' on-error='redirect' max-errors='%s'/>" + OUT
                + "<csv-destination input='a.error' path='bad.csv' columns='k, error_code'/>";
        project.runFlow(flow.formatted("25%")).fails("2 of 4 rows");
        project.runFlow(flow.formatted("2")).succeeds();
        assertThat(project.read("out/rows.csv")).isEqualTo("k,x\nb,1\nb,4\n");
        assertThat(project.read("bad.csv")).isEqualTo("k,error_code\na,assertion\nc,assertion\n");
    }

    @Test
    void settingsThatWouldDoNothingAreMistakes() {
        check("that='x > 0' on-error='ignore'").isInvalid("would let every row pass");
        check("that='x > 0' group-by='k'").isInvalid("needs a rule on totals");
        check("that='sum(x) > 0' on-error='redirect'").isInvalid("no row to redirect");
    }

    @Test
    void aCountIsSetOnceItsFlowHasSucceeded() {
        String counting =
                "<dataflow>" + SOURCE + "<row-count variable='n'/>%s<csv-destination path='out/%s-${n}'/></dataflow>";
        project.runPackage("<variable name='n' type='int32' value='9'/>"
                        + counting.formatted("<assert that='@n == 9'/>", "first")
                        + counting.formatted("", "second"))
                .succeeds();
        assertThat(project.list("out")).containsExactly("first-9", "second-4");
    }

    @Test
    void aCountNeedsAVariableOfItsOwnThatHoldsIt() {
        String flow = "<dataflow>" + SOURCE + "<row-count variable='n'/>%s" + OUT + "</dataflow>";
        project.runPackage("<variable name='n' type='decimal(1,1)'/>" + flow.formatted(""))
                .fails("the row count \"4\" is beyond");
        project.runPackage("<variable name='n' type='int64'/>" + flow.formatted("<row-count variable='n'/>"))
                .fails("its own variable");
        project.runPackage("<variable name='n' type='date'/>" + flow.formatted(""))
                .isInvalid("type=\"int64\"");
        project.runPackage("<parameter name='n' type='int64' default='1'/>" + flow.formatted(""))
                .isInvalid("set from outside");
        assertThat(project.list("out")).isEmpty();
    }
}
