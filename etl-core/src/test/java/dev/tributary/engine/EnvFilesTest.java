package dev.tributary.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.properties.PropertiesFile;
import dev.tributary.problem.Problems;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFilesTest {
    private static final String FILE = "src/etl/env/prod.properties";
    private static final String SHOWS_A =
            "<package><parameter name='a' default='usual'/><log message='${run.package} has [${a}]'/></package>";

    private Project project;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        project = new Project(folder).write("src/etl/one.xml", SHOWS_A).with(request -> request.env("prod"));
    }

    private Result runWith(String text) {
        return project.write(FILE, text).run();
    }

    @Test
    void onlyDefinesOutrankIt() {
        project.with(request -> request.fallbacks(Map.of("a", new Request.Given("pom", "the POM")))
                .parameters(Map.of("a", "configured"), "the plugin's <parameters>"));
        runWith("# Production\na=file").succeeds("[file]", "parameter a is \"file\", from " + FILE + ":[2,1]");
        project.with(request -> request.parameters(Map.of("a", "typed"))).run().succeeds("[typed]", "from -D");
        project.with(request -> request.properties(Map.of("a", "maven"))).run().succeeds("[maven]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        `  a = b c  `             | b c
        a: b                      | b
        a=jdbc:x://h/d?p=1#f      | jdbc:x://h/d?p=1#f
        a=" b # c "               | ` b # c `
        a='"b"'                   | "b"
        a=“b”                     | b
        a="b"."c"                 | "b"."c"
        a=C:\\new\\table          | C:\\new\\table
        a="C:\\new\\u1234\\"      | C:\\new\\u1234\\
        a=C:\\data\\              | C:\\data\\
        a=C\\:\\\\new\\\\table    | C:\\new\\table
        a=C:\\\\new\\\\           | C:\\new\\
        a=\\\\nas\\reports        | \\\\nas\\reports
        a=..\\temp                | ..\\temp
        a=CORP\\user              | CORP\\user
        a='CORP\\tom'             | CORP\\tom
        a=Zo\\u00eb               | Zoë
        a=$${b}                   | ${b}
        """)
    void readsWhatPeopleType(String line, String value) {
        runWith(line + "\n").succeeds("[" + value + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a=hunter2 # old     | a # follows a blank
        a="hunter2          | begins with a quote
        a=hunter2\\tom      | a backslash before t, n, r or f
        a=hunter2\\         | ends in a backslash
        export a=hunter2    | is not name=value
        hunter2             | is not name=value
        hunter2==           | no package has a parameter of this name
        a=x${hunter2}       | cannot be filled in
        A=hunter2           | no package has a parameter "A". Did you mean "a"?
        """)
    void refusesWhatIsUnclearWithoutQuotingIt(String line, String cause) {
        assertThat(runWith(line + "\n").isInvalid(FILE + ":[1,1]", cause).log())
                .doesNotContain("hunter2\\", "hunter2 ", "hunter2}", "hunter2=", "\"hunter2");
    }

    @Test
    void readsWhatJavaWrites() throws IOException {
        Random random = new Random(1);
        String letters = "ab \\:=#!é€/.1";
        for (int round = 0; round < 300; round++) {
            StringBuilder value = new StringBuilder(random.nextBoolean() ? " " : "C");
            random.ints(random.nextInt(8), 0, letters.length()).forEach(at -> value.append(letters.charAt(at)));
            Properties java = new Properties();
            java.setProperty("a", value + "z");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            java.store(bytes, null);
            Path file = project.write(FILE, bytes.toByteArray()).folder().resolve(FILE);
            assertThat(PropertiesFile.read(file, FILE, new Problems()).get("a").value())
                    .as(bytes.toString(UTF_8))
                    .isEqualTo(value + "z");
        }
    }

    @Test
    void readsMarksAndLineEndsAndNamesOtherEncodings() {
        runWith("\uFEFFa=Zoë\r\n").succeeds("[Zoë]");
        runWith("a=b, \\\r\n   c\r\na=b, c").succeeds("[b, c]");
        runWith("a=data\\in\\\n  # Indented").succeeds("[data\\in\\]");
        runWith("  a=data\\\n  a=b").isInvalid("ends in a backslash");
        runWith("a=b\na=c").isInvalid(":[2,1] \"a\" is set twice, and has another value on line 1");
        project.write(FILE, "\uFEFFa=Zoë\r\n".getBytes(UTF_16LE)).run().succeeds("[Zoë]");
        project.write(FILE, "# Zoë\na=b".getBytes(ISO_8859_1)).run().succeeds("[b]");
        project.write(FILE, "a=Zoë".getBytes(ISO_8859_1)).run().isInvalid("Windows-1252");
        project.write(FILE, "a=b".getBytes(UTF_16LE)).run().isInvalid("UTF-16");
    }

    @Test
    void takesASecretFromTheEnvironment() {
        project.write("src/etl/one.xml", SHOWS_A.replace("default='usual'", "secret='true'"));
        runWith("a=${env.NO_SUCH}").isInvalid("the environment variable NO_SUCH is not set");
        project.with(request -> request.environment(Map.of("PW", "hunter2")));
        assertThat(runWith("a=${env.PW}").succeeds("[***]").log()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../prod", "env/prod", "..", "a\\b", "_default"})
    void aNameStaysInItsFolder(String name) {
        project.with(request -> request.env(name));
        runWith("a=b").isInvalid("cannot be an environment's name");
    }

    @Test
    void theFileMustBeThereUnderExactlyThatName() {
        project.run().isInvalid("there is no " + FILE + ". Create it");
        project.write(FILE, "a=b").with(request -> request.env("prdo"));
        project.validate().isInvalid("Did you mean \"prod\"?");
        project.with(request -> request.env("Prod")).run().isInvalid("only in letter case");
        project.with(request -> request.env(null)).run().succeeds("[usual]", "the state of prod");
    }

    @Test
    void aPackageHasTheSameValuesHoweverItIsChosen() {
        project.write("src/etl/sub/two.xml", SHOWS_A)
                .write("src/etl/own/three.xml", SHOWS_A)
                .write("src/etl/own/env/prod.properties", "a=near")
                .write("src/etl/other.xml", "<package><run-package package='../../lib/called'/></package>")
                .write("lib/called.xml", "<package><parameter name='b'/><log message='b is ${b}'/></package>");
        runWith("a=far\nb=given").succeeds("one has [far]", "two has [far]", "three has [near]", "b is given");
        project.run("src/etl/sub/two.xml").succeeds("[far]");
        project.run("src/etl/own").succeeds("[near]");
        project.write("more/four.xml", SHOWS_A).run("src/etl", "more").isInvalid("there is no more/env/prod");
    }
}
