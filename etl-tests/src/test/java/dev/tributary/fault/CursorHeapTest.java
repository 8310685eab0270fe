package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CursorHeapTest extends FaultFixture {
    private String night(int rows) throws Exception {
        String source = "<jdbc-source connection='db' cursor='day'><query>select x id, 'row ' || x text,"
                + " date '2024-01-01' \"DAY\" from system_range(1, " + rows + ")</query></jdbc-source>";
        String count = "<aggregate><column name='n'>count(*)</column><column name='last'>max(id)</column></aggregate>";
        project.write(
                "package.xml",
                "<package>" + Store.connection("db", "jdbc:h2:./db") + flow(source, count, csv("out.csv", "replace"))
                        + "</package>");
        try (Forked run = new Forked(project, Path.of("package.xml"), "-Xmx128m")) {
            run.result().succeeds();
        }
        assertThat(project.list("tmp")).isEmpty();
        return project.read("out.csv");
    }

    @Test
    void aMillionRowsShareTheHighestValue() throws Exception {
        assertThat(night(1_000_000)).isEqualTo("1000000,1000000\n");
        assertThat(night(1_000_001)).isEqualTo("1,1000001\n");
    }
}
