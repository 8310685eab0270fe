package dev.tributary.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import dev.tributary.testing.Await;
import dev.tributary.testing.Gate;
import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Project;
import dev.tributary.testing.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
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
    @Tag("slow")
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

    /** Swallows every interrupt, as some drivers do, and ends only when there is a file "go". */
    public static final class Deaf implements TaskScript {
        @Override
        public void run(TaskContext context) {
            while (!Files.exists(context.resolve("go"))) {
                try {
                    Thread.sleep(5);
                } catch (InterruptedException swallowed) {
                    context.resolve("heard").toFile().mkdir();
                }
            }
        }
    }

    private static String deaf(String attributes) {
        return "<script class='" + Deaf.class.getName() + "' " + attributes + "/>";
    }

    private Running onceItHasSwallowedOne(Running run) {
        return run.until(
                "it is interrupted", () -> Files.exists(project.folder().resolve("heard")));
    }

    @Test
    void noTaskStartsAfterAnInterruptThatWasSwallowed() {
        try (Running run =
                project.start("<sequence timeout='50ms'>" + deaf("") + "<create-folder path='after'/></sequence>")) {

            Await.until(
                    "it has timed out",
                    () -> run.hasEnded() || Files.exists(project.folder().resolve("heard")));
            project.write("go", "");
            run.result().fails("timeout of 50ms");
        }
        assertThat(project.folder().resolve("after")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "<parallel>%s</parallel>", "<sequence timeout='1d'>%s</sequence>"})
    void cancellingIsNotLostWhileATimeoutUnwinds(String container) {
        try (Running run =
                project.start(container.formatted(deaf("timeout='1ms' on-error='handled'")) + Gate.task("never"))) {
            onceItHasSwallowedOne(run).cancel();
            project.write("go", "");
            run.result().fails("cancelled");
        }
    }

    /** The wait gives the outer time to run out first. The result is the same if it has not. */
    @Test
    void anOuterTimeoutIsNotLostWhileAnInnerOneUnwinds() throws InterruptedException {
        try (Running run = project.start("<sequence timeout='100ms'>" + deaf("timeout='1ms' on-error='handled'")
                + Gate.task("never") + "</sequence>")) {
            Thread.sleep(500);
            project.write("go", "");
            run.result().fails("timeout of 100ms");
        }
    }
}
