package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeoutTest {
    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:./db", "jdbc:sqlite:db"})
    void cancelledWorkLeavesNoRowsFilesOrThreads(String url, @TempDir Path folder) throws InterruptedException {
        Project project = new Project(folder).cramped().write("in.csv", "id\n" + "1\n".repeat(3_000_000));
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        String source = "<dataflow><csv-source path='in.csv'/>";
        project.runPackage("<jdbc-connection name='db' url='" + url + "'/>"
                        + "<sql connection='db'>create table t(id varchar(9))</sql><parallel timeout='700ms'>"
                        + source + "<sort by='id'/><csv-destination path='out/sorted.csv'/></dataflow>"
                        + source + "<jdbc-destination connection='db' table='t'/></dataflow>"
                        + "<on-failure><dataflow><jdbc-source connection='db' table='t'/>"
                        + "<csv-destination path='out/left.csv' header='false'/></dataflow></on-failure></parallel>")
                .fails("timeout");
        assertThat(project.read("out/left.csv")).isEmpty();
        assertThat(project.list("out")).containsExactly("left.csv");
        assertThat(project.list("tmp")).isEmpty();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().startsWith("etl-")) {
                thread.join(5000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }
}
