package dev.tributary.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.StateRequest;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptVariablesTest extends RepeatedRuns {
    private Result state(List<String> resets, List<String> sets) {
        return project.call((request, log) ->
                new StateRequest(List.of(), resets, sets).execute(request.paths(List.of(Path.of("package.xml"))), log));
    }

    private void counting(String type) {
        define(
                "package.xml",
                "<variable name='n' type='" + type + "' value='0' keep='true'/><variable name='v' value='was ${n}'/>"
                        + "<log message='${v}'/><set variable='n'>@n + 1</set>" + FAULT);
    }

    @Test
    void onlyASuccessfulRunMovesIt() {
        counting("int32");
        run().fails();
        run().fails();
        mend();
        resume().succeeds();
        run().succeeds("was 1");
        state(List.of(), List.of()).succeeds("it is 2");
    }

    @Test
    void theStateCommandSetsAndResetsIt() {
        counting("int32");
        mend();
        state(List.of(), List.of("n=x")).isInvalid("int32");
        state(List.of(), List.of("n=41")).succeeds();
        run().succeeds("was 41");
        state(List.of("n"), List.of()).succeeds();
        run().succeeds("was 0");
    }

    @Test
    void aTypeMayChangeOnlyIfTheValueKeepsItsMeaning() {
        counting("int32");
        mend();
        run().succeeds();
        counting("int64");
        run().succeeds("was 1");
        counting("float64");
        run().fails("it was kept as the int64", "--reset");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            boolean       | true
            decimal(38,9) | 12345678901234567890123456789.123456789
            float64       | 0.1
            string        | é, ü
            string        | ""
            date          | 2024-02-29
            timestamp     | 2024-02-29 10:00:00.123456
            timestamptz   | 2024-02-29 10:00:00.123456+00:00
            time          | 23:59:59.5
            uuid          | 123e4567-e89b-12d3-a456-426614174000
            """)
    void everyTypeAndNullComeBack(String type, String value) {
        String declared = "<variable name='v' type='%1$s' keep='true'/><variable name='w' type='%1$s' value='%2$s'/>"
                .formatted(type, value);
        define("package.xml", declared + "<set variable='v'>@w</set>");
        run().succeeds();
        define("package.xml", declared + "<fail when='@v != @w' message='changed'/><set variable='v'>NULL</set>");
        run().succeeds();
        define(
                "package.xml",
                declared.replace("keep=", "value='" + value + "' keep=") + "<fail when='!ISNULL(@v)' message='set'/>");
        run().succeeds();
    }

    @Test
    void aSecretIsNeverKept() {
        define(
                "package.xml",
                "<parameter name='p' secret='true'/><variable name='v' keep='true'/><set variable='v'>@p</set>");
        given("p", "open-sesame");
        run().fails("holds a secret");
        assertThat(project.list(".etl"))
                .noneMatch(name -> project.read(".etl/" + name).contains("sesame"));
    }

    @Test
    void aCalledPackageKeepsItsOwn() {
        define(
                "child.xml",
                "<variable name='n' type='int32' value='0' keep='true'/><set variable='n'>@n + 1</set><log message='is ${n}'/>");
        define("package.xml", "<run-package package='child'/><run-package package='child'/>");
        run().succeeds("is 2");
        run().succeeds("is 4");
    }
}
