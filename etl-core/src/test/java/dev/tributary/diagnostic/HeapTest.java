package dev.tributary.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.OtherJvm;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapTest {
    @Tag("slow")
    @Test
    void followingTheAdviceMakesTheJobPass(@TempDir Path folder) throws Exception {
        Project project = new Project(folder)
                .write("a.csv", "t\nx\n")
                .write(
                        "wide.xml",
                        "<package><dataflow><csv-source path='a.csv'/>\n<derive><column name='u'>REPLICATE(t, 16000000)</column>"
                                + "<column name='v'>REPLICATE(t, 16000000)</column></derive><discard/></dataflow></package>");
        String log = run(project, "-Xmx32m")
                .fails("wide.xml:[2,1] derive: the Java heap is too small, at 32 MB, for what cannot spill")
                .log();
        run(project, log.replaceFirst("(?s).*MAVEN_OPTS=(\\S+).*", "$1")).succeeds();
    }

    private static Result run(Project project, String heap) throws Exception {
        return OtherJvm.run(project, List.of("wide.xml"), Map.of(), heap, "-XX:+UseG1GC")
                .get("wide.xml");
    }

    @Test
    void advisesNoLargerHeapWhereThatCannotHelp() {
        Map.of(
                        "Metaspace", "-XX:MaxMetaspaceSize",
                        "unable to create native thread: possibly out of memory or process/resource limits reached",
                                "--threads 1",
                        "Cannot reserve 8 bytes of direct buffer memory (allocated: 0, limit: 1)",
                                "-XX:MaxDirectMemorySize",
                        "Requested array size exceeds VM limit", "2 GB")
                .forEach((reason, advice) -> assertThat(Heap.explain(new OutOfMemoryError(reason), "this"))
                        .contains(advice)
                        .doesNotContain("-Xmx"));
    }
}
