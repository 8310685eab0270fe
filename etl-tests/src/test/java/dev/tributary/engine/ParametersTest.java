package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request.Given;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where values come from. The Invoker build {@code parameters} has Maven's side of it. */
class ParametersTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).with(request -> request.environment(Map.of("SET", "value", "EMPTY", "")));
    }

    @Test
    void theStrongestPlaceWinsAndIsNamed() {
        Given profile = new Given("3", "the profile prod");
        project.with(request -> request.properties(Map.of("a", "1"))
                        .parameters(Map.of("a", "2", "b", "2"), "the plugin")
                        .fallbacks(Map.of("a", profile, "b", profile, "c", profile, "other", profile)))
                .runPackage("<parameter name='%s' default='4'/>".repeat(4).formatted("a", "b", "c", "d")
                        + "<log message='${a}${b}${c}${d}'/>")
                .succeeds(
                        "1234",
                        "a is \"1\", from -D",
                        "b is \"2\", from the plugin",
                        "c is \"3\", from the profile prod",
                        "d is \"4\", from its default");
    }

    @Test
    void whatMayBeASecretOfTheEnvironmentOrThePomIsShownByItsName() {
        project.with(request -> request.environment(
                                Map.of("B", "open sesame", "DB_PASSWORD", "simsim", "PWD", "/srv/etl"))
                        .parameters(Map.of("filled", "open sesame", "out", "/srv/etl/out"), "the plugin")
                        .fallbacks(Map.of(
                                "db.password",
                                new Given("abraca", "the POM"),
                                "login",
                                new Given("me/abraca", "the POM"))))
                .runPackage("<parameter name='p' default='${env.B} ${env.DB_PASSWORD}'/><parameter name='filled'/>"
                        + "<parameter name='out'/><parameter name='login'/><parameter name='token' default='dabra'/>"
                        + "<parameter name='author' default='with ${token}'/>")
                .succeeds(
                        "p is \"${env.B} ${env.DB_PASSWORD}\", from its default",
                        "filled is \"${env.B}\", from the plugin",
                        "out is \"/srv/etl/out\"",
                        "login is \"me/${db.password}\"",
                        "author is \"with ${token}\"");
    }

    @Test
    void aPassIsNotNamedByALogin() {
        assertThat(project.write("a.csv", "conn\nServer=db;Password=sesame\n")
                        .runPackage(
                                "<foreach-row variable='r'><rows><csv-source path='a.csv' delimiter=','><column name='conn'/></csv-source></rows><fail/></foreach-row>")
                        .fails("pass 1: conn is ***")
                        .log())
                .doesNotContain("sesame");
    }

    @Test
    void aPropertyThatMavenLeftUnfilledIsRefused() {
        project.with(request -> request.fallbacks(Map.of("out", new Given("${env.OUT}/a", "the POM"))))
                .runPackage("<parameter name='out' default='target'/>")
                .isInvalid("from the POM has a ${...} that Maven could not fill in");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            <parameter name='p' secret='true' default='${env.UNSET:-sesame}'/>
            <parameter name='p' secret='true' default='${env.SET:-sesame}'/>
            <parameter name='db.password' default='sesame'/>
            <parameter name='apiKey' default='sesame'/>
            <parameter name='github_pat' default='sesame'/>
            <parameter name='auth' default='Basic sesame'/>
            <parameter name='p' default='jdbc:x://host/db;PWD=sesame'/>
            <parameter name='p' default='https://me:sesame@host/'/>
            <parameter name='p' default='jdbc:oracle:thin:me/sesame@host'/>
            <parameter name='p' default='sesame'/><jdbc-connection name='db' url='jdbc:h2:mem:' password='${p}'/>
            """)
    void noSecretIsPrintedWithThem(String declared) {
        assertThat(project.runPackage(declared).succeeds("***").log()).doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ${env.SET:-other}                   ~ value
            ${env.UNSET:-a/b:-c}                ~ a/b:-c
            ${env.EMPTY:-other}                 ~ other
            a${env.UNSET:-}b                    ~ ab
            ${env.UNSET:-${env.EMPTY:-${p}}x}y  ~ givenxy
            ${env.SET:-${env.UNSET}}            ~ value
            ${p:-other} ${null:-other}          ~ given other
            ${env.UNSET:-${null:-other}}        ~ other
            $${env.SET:-other}                  ~ ${env.SET:-other}
            """)
    void aDefaultWorksAsInAShell(String written, String text) {
        project.runPackage("<parameter name='p' default='given'/><variable name='null'/><log message='[" + written
                        + "]'/>")
                .succeeds("[" + text + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ${undeclared:-sesame}   ~ there is no parameter or variable "undeclared"
            ${env.UNSET:sesame}     ~ write ${env.UNSET:-text}
            ${env:UNSET}            ~ written ${env.NAME}
            ${env.UNSET}            ~ give a default: ${env.UNSET:-text}
            ${env.UNSET:-${sesame}  ~ never closed
            """)
    void aDefaultHidesNoMistake(String written, String message) {
        assertThat(project.runPackage("<log message='" + written + "'/>")
                        .isInvalid(message)
                        .log())
                .doesNotContain("sesame");
    }
}
