package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import dev.tributary.testing.Gate;
import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Project;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work here never ends by itself, so nothing depends on when a timeout comes. */
@ExtendWith(NoLeaks.class)
class TimeoutTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:./db", "jdbc:sqlite:db"})
    void cancelledWorkLeavesNoRowsFilesOrThreads(String url) {
        project.cramped().write("in.csv", "id\n" + "1\n".repeat(6000));
        String connection = "<jdbc-connection name='db' url='" + url + "'/>";
        String source = "<dataflow><csv-source path='in.csv'/>";
        try (Running run = project.start(connection
                + "<sql connection='db'>create table t(id varchar(9))</sql><parallel timeout='1d'>"
                + source + "<sort by='id'/>" + Gate.afterRows("sorted", 5000)
                + "<csv-destination path='out/sorted.csv'/></dataflow>"
                + source + Gate.afterRows("loaded", 5000)
                + "<jdbc-destination connection='db' table='t'/></dataflow></parallel>")) {
            run.at("sorted").at("loaded").cancel().result().fails("cancelled");
        }
        project.runPackage(connection + "<dataflow><jdbc-source connection='db' table='t'/>"
                        + "<csv-destination path='out/left.csv' header='false'/></dataflow>")
                .succeeds();
        assertThat(project.read("out/left.csv")).isEmpty();
        assertThat(project.list("out")).containsExactly("left.csv");
        assertThat(project.list("tmp")).isEmpty();
    }

    /** Takes its time to stop, which is as long as its argument says, or until it is cancelled again. */
    public static final class SlowToStop implements TaskScript {
        @Override
        public void run(TaskContext context) throws IOException, InterruptedException {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException timeout) {
                Files.createFile(context.resolve("stopping"));
                Thread.sleep(Long.parseLong(context.argument("millis")));
            }
        }
    }

    private static String slowToStop(long millis) {
        return "<script class='%s' timeout='1ms' on-error='handled'><argument name='millis' value='%d'/></script>"
                .formatted(SlowToStop.class.getName(), millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "<parallel>%s</parallel>", "<sequence timeout='1d'>%s</sequence>"})
    void cancellingIsNotLostWhileATimeoutUnwinds(String container) {
        try (Running run =
                project.start(container.formatted(slowToStop(Long.MAX_VALUE)) + "<create-folder path='after'/>")) {
            run.until("it is stopping", () -> Files.exists(project.folder().resolve("stopping")))
                    .cancel()
                    .result()
                    .fails("cancelled");
        }
        assertThat(project.folder().resolve("after")).doesNotExist();
    }

    @Test
    void anOuterTimeoutIsNotLostWhileAnInnerOneUnwinds() {
        try (Running run =
                project.start("<sequence timeout='300ms'>" + slowToStop(2000) + Gate.task("never") + "</sequence>")) {
            run.result().fails("timeout of 300ms");
        }
    }
}
