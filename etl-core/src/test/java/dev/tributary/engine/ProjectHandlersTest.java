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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectHandlersTest {
    private static final String HANDLERS = """
            <on-success><log message="> ${who} ok ${run.package}"/></on-success>
            <on-failure><log message="> ${who} failed ${run.package}"/><log message="why: ${error.kind} ${error.task} ${error.message}"/></on-failure>
            """;

    private Project project;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        project = new Project(folder).write("src/etl/project.xml", projectOf("top", ""));
    }

    private static String projectOf(String who, String more) {
        return "<project><parameter name='who' default='" + who + "'/>" + more + HANDLERS + "</project>";
    }

    private Project add(String name, String children) {
        return project.write("src/etl/" + name + ".xml", "<package>" + children + "</package>");
    }

    private static List<String> told(Result result) {
        return result.log()
                .lines()
                .filter(line -> line.contains(" > "))
                .map(line -> line.substring(line.indexOf(" > ") + 3))
                .toList();
    }

    @Test
    void theyFollowEachPackagesOwn() {
        add("a", "<log message='a'/><on-success><log message='> own ok'/></on-success>");
        add("b", "<fail name='stop' message='no'/><on-failure><log message='> own failed'/></on-failure>");
        add("c", "<log message='c'/>");
        assertThat(told(project.run().fails("why: other stop src/etl/b.xml")))
                .containsExactly("own ok", "top ok a", "own failed", "top failed b");
        assertThat(told(project.validate().succeeds())).isEmpty();
    }

    @Test
    void eachProjectAboveHearsOnceWithItsOwnParameters() {
        project.write("src/etl/sub/project.xml", projectOf("sub", "")).write("src/etl/bare/project.xml", "<project/>");
        add("sub/inner", "<fail message='no'/>");
        add("bare/plain", "<log message='x'/>");
        add("caller", "<run-package package='bare/plain'/><run-package package='sub/inner'/>");
        assertThat(told(project.run("src/etl/sub").fails())).containsExactly("sub failed inner", "top failed inner");
        assertThat(told(project.run("src/etl/bare").succeeds())).containsExactly("top ok plain");
        assertThat(told(project.run("src/etl/caller.xml").fails()))
                .containsExactly("sub failed sub/inner", "top failed caller");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        <log message='x'>              | not well-formed
        <lgo message='x'/><lgo/>       | lgo
        <parameter name='needed'/>     | it has no value
        <parameter name='who'/>        | already declared
        """)
    void theyHearOfAnInvalidPackage(String children, String cause) {
        add("a", "<log message='> a ran'/>");
        add("b", children);
        Result result = project.run().isInvalid();
        assertThat(told(result)).containsExactly("top failed b");
        assertThat(result.log().substring(result.log().indexOf("why: other package src/etl/b.xml")))
                .contains(cause, "No task has run");
        assertThat(told(project.validate())).isEmpty();
    }

    @Test
    void validationBeforeARunTellsThemInItsPlace() {
        add("a", "<lgo/>");
        assertThat(told(project.call(Engine::validateBeforeRun).isInvalid())).containsExactly("top failed a");
        add("a", "<log message='x'/>");
        assertThat(told(project.call(Engine::validateBeforeRun).succeeds())).isEmpty();
    }

    @Test
    void aProjectsMissingValueFailsOnlyTheHandlerThatUsesIt() {
        add("a", "<log message='x'/>");
        project.write("src/etl/lib.xml", "<package standalone='false'><log message='x'/></package>");
        project.write("src/etl/project.xml", projectOf("top", "<parameter name='url'/>"));
        assertThat(told(project.run().isInvalid())).containsExactly("top failed a");
        project.write("src/etl/project.xml", "<project><parameter name='who'/>" + HANDLERS + "</project>");
        assertThat(told(project.run().isInvalid("\"who\" has no value"))).isEmpty();
    }

    @Test
    void aWrongCommandLineTellsNobody() {
        add("a", "<log message='x'/>").with(request -> request.parameters(Map.of("hwo", "x")));
        assertThat(told(project.run().isInvalid())).isEmpty();
        add("a", "<lgo/>").with(request -> request.parameters(Map.of()).env("prod"));
        assertThat(told(project.run().isInvalid())).isEmpty();
        project.write("src/etl/env/prod.properties", "who=prod");
        assertThat(told(project.run().isInvalid())).containsExactly("prod failed a");
    }

    @Test
    void aBrokenHandlerHidesNeitherTheFailureNorTheOtherHandlers() {
        project.write(
                "src/etl/sub/project.xml",
                "<project><on-success><fail message='audit'/></on-success><on-failure><fail message='mail'/></on-failure></project>");
        add("sub/a", "<fail message='first'/>");
        assertThat(told(project.run().fails("mail", "first"))).containsExactly("top failed sub/a");
        add("sub/a", "<lgo/>");
        assertThat(told(project.run().isInvalid("mail"))).containsExactly("top failed sub/a");
        add("sub/a", "<log message='x'/>");
        assertThat(told(project.run().fails("audit"))).containsExactly("top failed sub/a");
    }

    @Test
    void aHandlerCallsAPackageFromItsOwnFolder() {
        project.write("src/etl/project.xml", """
                <project><on-success>
                  <run-package package="audit"><parameter name="of" value="${run.package}"/></run-package>
                </on-success></project>
                """).write("src/etl/audit.xml", """
                <package standalone="false"><parameter name="of"/><log message="> audit ${of}"/></package>
                """);
        assertThat(told(add("sub/a", "<log message='x'/>").run().succeeds())).containsExactly("audit sub/a");
    }

    @Test
    void theyHearOfAChangedHeader() {
        add("a", "<dataflow><csv-source path='in.csv'/><sort by='id'/><discard/></dataflow>")
                .write("in.csv", "other\n1\n");
        assertThat(told(project.run().fails("why: data"))).containsExactly("top failed a");
    }
}
