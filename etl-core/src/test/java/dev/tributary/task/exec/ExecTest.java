package dev.tributary.task.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ExecTest {
    @TempDir
    private Path folder;

    @Test
    void anArgumentReachesTheProgramAsItIs() {
        new Project(folder)
                .with(request -> request.parameters(Map.of("p", "a b; $(touch x) *")))
                .runPackage("""
                        <parameter name="p"/><variable name="said"/>
                        <exec program="printf" into="said"><arg value="[%s]\\n"/><arg value="${p}"/></exec>
                        <fail message="said ${said}."/>
                        """)
                .fails("said [a b; $(touch x) *].");
        assertThat(folder.resolve("x")).doesNotExist();
    }

    @Test
    void anotherStatusFailsWithTheLastWordsAndNoSecret() {
        String exec =
                "<parameter name='key' secret='true' default='hunter22'/><exec program='sh' %s><arg value='-c'/><arg value='echo bad $KEY >&amp;2; exit 3'/><env name='KEY' value='${key}'/></exec>";
        assertThat(new Project(folder)
                        .runPackage(exec.formatted(""))
                        .fails("status 3, after \"bad ***\"")
                        .log())
                .doesNotContain("hunter22");
        new Project(folder).runPackage(exec.formatted("success='0, 3'")).succeeds();
        new Project(folder).runPackage("<exec program='ls -l'/>").fails("cannot start ls -l", "<arg>");
    }

    @Test
    void aTimeoutEndsTheProgram() {
        new Project(folder)
                .runPackage("<exec program='sleep' timeout='50ms'><arg value='3600'/></exec>")
                .fails("timeout of 50ms");
    }

    @Test
    void allTheOutputIsKeptThoughAProgramIsLeftBehind() {
        Project project = new Project(folder);
        project.runPackage("""
   <variable name="v"/>
   <exec program="sh" into="v"><arg value="-c"/>
     <arg value='sleep 3600 &amp; echo $! > pid; seq 100000; printf "a\\r\\nb"'/></exec>
   <fail when='LEN(@v) == 588898' message="all there"/>
   """).fails("all there");
        ProcessHandle.of(Long.parseLong(project.read("pid").strip())).ifPresent(ProcessHandle::destroyForcibly);
    }

    @Test
    void cancellingKillsTheProgramAndItsChildren() {
        Project project = new Project(folder);
        try (Running run = project.start(
                "<exec program='sh'><arg value='-c'/><arg value='sleep 3600 &amp; echo $! > new; mv new pid; wait'/></exec>")) {
            run.until("its child runs", () -> Files.exists(folder.resolve("pid")))
                    .cancel()
                    .result()
                    .fails("cancelled");
        }
        ProcessHandle.of(Long.parseLong(project.read("pid").strip()))
                .ifPresent(child -> assertThat(child.info().command()).isEmpty());
    }

    @Test
    void aSecretIsHiddenWhereItIsCutShortOrSplitIntoLines() {
        String log = new Project(folder).runPackage("""
                        <parameter name="key" secret="true" default="first-of-key&#10;second-of-key"/>
                        <parameter name="token" secret="true" default="hunter22-and-more"/>
                        <exec program="sh"><arg value="-c"/><arg value='echo "$0"; printf %0190d$1 0; exit 1'/>
                          <arg value="${key}"/><arg value="${token}"/></exec>
                        """).fails("0***...").log();
        assertThat(log).doesNotContain("of-key").doesNotContain("hunter22");
    }

    @Test
    void outputIsReadAsUtf8() {
        new Project(folder)
                .runPackage(
                        "<variable name='v'/><exec program='printf' into='v'><arg value='\\303\\251'/></exec><fail message='[${v}]'/>")
                .fails("[é]");
    }
}
