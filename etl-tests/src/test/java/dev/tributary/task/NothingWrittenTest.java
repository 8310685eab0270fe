package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Running;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a failed data flow says that it leaves behind. */
class NothingWrittenTest {
    private static final String COPY =
            "<dataflow><csv-source path='%s'><column name='id' type='int32'/></csv-source><csv-destination path='out/all.csv' mode='append'/></dataflow>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("a.csv", "id\n1\n").write("b.csv", "id\n2\nx\n");
    }

    @Test
    void aFailedFlowSaysThatNothingWasWritten() {
        project.runPackage(COPY.formatted("b.csv")).fails("Nothing was written by this data flow.");
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void itSaysThatEarlierPassesStand() {
        project.runPackage("<foreach-file path='*.csv' variable='f'>" + COPY.formatted("${f}") + "</foreach-file>")
                .fails("(foreach-file, pass 2: b.csv)", "by this data flow; what ran before it is not undone.");
        assertThat(project.read("out/all.csv")).isEqualTo("id\n1\n");
    }

    @Test
    void inATransactionItSaysThatTheyDoNot() {
        project.runPackage("<jdbc-connection name='db' url='jdbc:h2:mem:'/><sequence transaction='db'>"
                        + COPY.formatted("a.csv") + COPY.formatted("b.csv") + "</sequence>")
                .fails("Nothing was written by this data flow. The whole transaction on db is rolled back.");
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void aFailedCommitDoesNotSayIt() {
        try (Running run = project.start("<dataflow><csv-source path='a.csv'/>" + Gate.afterRows("held", 0)
                + "<csv-destination path='out/1.csv'/><csv-destination input='held' path='out/2.csv'/></dataflow>")) {
            run.at("held");
            project.write("out/2.csv/in-the-way", "");
            assertThat(run.open("held")
                            .result()
                            .fails("These had been committed: out/1.csv")
                            .log())
                    .doesNotContain("Nothing was written");
        }
    }
}
