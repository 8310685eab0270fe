package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagesTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("a.csv", "n\n1\n");
    }

    /** A package that copies a.csv to a file in out/. */
    private static String writing(String path, String attributes, String before) {
        return "<package %s>%s<dataflow><csv-source path='a.csv'/><csv-destination path='out/%s'/></dataflow></package>"
                .formatted(attributes, before, path);
    }

    @Test
    void runsInNameOrderUpToTheFirstFailure() {
        project.write("src/etl/1.xml", writing("1", "", ""))
                .write("src/etl/3.xml", writing("3", "", ""))
                .write("src/etl/2/bad.xml", writing("2", "", "").replace("a.csv", "missing.csv"))
                .run()
                .fails("missing.csv", "no such file");
        assertThat(project.list("out")).containsExactly("1");
    }

    @Test
    void nothingRunsIfAnySelectedPackageIsInvalid() {
        project.write("src/etl/a.xml", writing("a", "", ""))
                .write("src/etl/b.xml", "<package><oops/></package>")
                .run()
                .isInvalid("src/etl/b.xml:[1,10]");
        assertThat(project.list("out")).isEmpty();
        project.write("src/etl/sub/d.xml", writing("d", "", ""));
        project.with(request -> request.select(List.of("src/etl/a.xml", "sub")))
                .run()
                .succeeds();
        assertThat(project.list("out")).containsExactly("a", "d");
        project.with(request -> request.select(List.of("a", "c"))).run().isInvalid("there is no package \"c\"");
    }

    @Test
    void aPackageThatIsNotStandaloneRunsOnlyWhenNamed() {
        project.write("src/etl/a.xml", writing("a", "", ""))
                .write("src/etl/b.xml", writing("${x}", "standalone='false'", "<parameter name='x'/>"))
                .run()
                .succeeds();
        assertThat(project.list("out")).containsExactly("a");
        project.run("src/etl/b.xml").isInvalid("Pass -Dx=");
    }

    @Test
    void passesOverDataButNotAMisspeltRoot() {
        project.write("src/etl/a.xml", writing("a", "", ""))
                .write("src/etl/data.xml", "<packages><parcel/></packages>")
                .write("src/etl/book.xml", "<package xmlns='urn:other'/>")
                .validate()
                .succeeds("1 package is valid");
        project.write("src/etl/b.xml", "<pakage><dataflow/></pakage>")
                .validate()
                .isInvalid("Did you mean <package>?");
        project.write("src/etl/b.xml", "<dataflow/>").validate().isInvalid("Put it inside <package>.");
        project.write("src/etl/b.xml", "<package xmlns='urn:tributary:package:2'/>")
                .validate()
                .isInvalid("upgrade");
    }

    @Test
    void anEmptyOrMissingFolderIsAnError() {
        project.run().isInvalid("src/etl: cannot read it");
        project.write("src/etl/notes.txt", "").run().isInvalid("there is no package here");
    }

    @Test
    void aPropertyWinsOverAParameterWhichWinsOverTheDefault() {
        project.write("src/etl/project.xml", "<project><parameter name='stem' default='${env.STEM}'/></project>")
                .write("src/etl/in/a.xml", writing("${file}", "", "<parameter name='file' default='${stem}.csv'/>"));
        project.with(request -> request.environment(Map.of("STEM", "default")))
                .run("src/etl/in/a.xml")
                .succeeds();
        project.with(request -> request.environment(Map.of()).parameters(Map.of("stem", "${once}")))
                .run()
                .succeeds();
        project.with(request -> request.properties(Map.of("stem", "property", "fiel", "x", "skipTests", "true")))
                .run()
                .succeeds("Did you mean -Dfile?");
        assertThat(project.list("out")).containsExactly("${once}.csv", "default.csv", "property.csv");
        project.with(request -> request.parameters(Map.of("stme", "x"))).run().isInvalid("Did you mean \"stem\"?");
    }

    @Test
    void aParameterIsCheckedAgainstItsTypeAndASecretIsNeverShown() {
        project.write("p.xml", writing("a", "", "<parameter name='pin' type='int32' secret='true'/>"))
                .validate("p.xml")
                .succeeds();
        Result result = project.with(request -> request.parameters(Map.of("pin", "open\tsesame")))
                .run("p.xml");
        assertThat(result.isInvalid("\"***\" is not an int32").log()).doesNotContain("sesame");
    }

    @Test
    void refusesLimitsThatMakeNoSense() {
        project.write("p.xml", writing("a", "", ""))
                .with(request -> request.memory("256").threads(0))
                .run("p.xml")
                .isInvalid("like 256m", "0 threads");
    }
}
