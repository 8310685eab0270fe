package dev.tributary.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.function.ScalarFunction;
import dev.tributary.function.ScalarFunction.Body;
import dev.tributary.function.ScalarFunction.Nulls;
import dev.tributary.function.ScalarFunction.Parameter;
import dev.tributary.plan.Extension;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtensionFunctionTest {
    private static final String SOURCE =
            "<csv-source path='a.csv'><column name='n' type='int64'/><column name='s'/><column name='d' type='date'/><column name='id'/></csv-source>";

    private Project project;
    private URLClassLoader loader;

    public static final class Added implements Extension {
        @Override
        public List<ScalarFunction> functions() {
            return List.of(
                    function("Half", Type.INT32, Type.INT32, Nulls.PROPAGATE, Added::half),
                    function("SHORT", Type.STRING, Type.string(2), Nulls.PROPAGATE, arguments -> arguments.get(0)),
                    function("SHOW", Type.decimal(5, 2), Type.STRING, Nulls.NEVER, Object::toString),
                    function(
                            "HOUR_OF",
                            Type.TIMESTAMP,
                            Type.INT32,
                            Nulls.PROPAGATE,
                            arguments -> ((LocalDateTime) arguments.get(0)).getHour()),
                    function("NOTHING", Type.STRING, Type.STRING, Nulls.MAY_ARISE, arguments -> null),
                    function("LIAR", Type.STRING, Type.STRING, Nulls.PROPAGATE, arguments -> null),
                    function("BROKEN", Type.STRING, Type.STRING, Nulls.PROPAGATE, arguments -> arguments.get(1)));
        }

        private static Object half(List<Object> arguments) throws BadValue {
            int number = (Integer) arguments.get(0);
            if (number % 2 != 0) {
                throw new BadValue(ErrorCode.INVALID_ARGUMENT, "needs an even number");
            }
            return number / 2;
        }
    }

    public static final class Misnamed implements Extension {
        @Override
        public List<ScalarFunction> functions() {
            return Stream.of("len", "Sum", "cast", "a b", "TWICE", "twice")
                    .map(name -> function(name, Type.STRING, Type.STRING, Nulls.NEVER, Object::toString))
                    .toList();
        }
    }

    private static ScalarFunction function(String name, Type taken, Type result, Nulls nulls, Body body) {
        return new ScalarFunction(name, List.of(new Parameter("value", taken)), result, nulls, body);
    }

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        project = new Project(folder)
                .with(request -> request.classLoader(loader))
                .write("a.csv", "n,s,d,id\n4,ab,2024-01-31,1\n,,,2\n");
        register(Added.class);
    }

    @AfterEach
    void stop() throws IOException {
        loader.close();
    }

    private void register(Class<? extends Extension> extension) {
        project.write("META-INF/services/" + Extension.class.getName(), extension.getName());
    }

    private Result derive(String expression, String onError) {
        return project.runFlow(SOURCE + "<derive on-error='" + onError + "'><column name='x'>" + expression
                + "</column></derive><csv-destination path='out.csv' columns='x' header='false'/>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            half(n) + HALF(10)           ~ 7 -
            HALF(null)                   ~ - -
            HALF(n + 1)                  ~ - -
            SHOW(n)                      ~ [4.00] [null]
            HOUR_OF(d)                   ~ 0 -
            HOUR_OF('2024-01-31 13:05')  ~ 13 13
            NOTHING(s)                   ~ - -
            """)
    void isCalledWithValuesOfItsParametersTypes(String expression, String values) {
        derive(expression, "ignore").succeeds();
        assertThat(project.read("out.csv").lines().map(line -> line.isEmpty() ? "-" : line))
                .containsExactly(values.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            HALF(s)     ~ an int32 or int64 is needed, not a string
            HALF(1.5)   ~ an int32 or int64 is needed, not a decimal(2,1)
            HOUR_OF(s)  ~ a timestamp is needed, not a string. Write cast(x as timestamp).
            HALF(n, n)  ~ Half does not take 2 arguments. Write Half(value).
            HALV(n)     ~ Did you mean "Half"?
            HALF(3)     ~ needs an even number, given 3. Correct it.
            """)
    void aWrongCallIsFoundAtValidation(String expression, String message) {
        derive(expression, "fail").isInvalid(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            HALF(n + 1)           ~ `HALF(n + 1)` needs an even number, given 5
            HALF(n * 1000000000)  ~ is beyond the range of an int32
            SHORT(s + s)          ~ has 4 characters, too many for a string(2)
            """)
    void aBadValueIsARowError(String expression, String message) {
        derive(expression, "fail").fails(message, "a.csv:[2,");
        derive(expression, "ignore").succeeds();
    }

    @Test
    void aFaultOfTheFunctionItselfIsNeverIgnored() {
        derive("LIAR(s)", "ignore").fails("the function LIAR gave null");
        derive("BROKEN(s)", "ignore").fails("the function BROKEN threw", "IndexOutOfBounds");
    }

    @Test
    void worksOnAggregatesAndVariables() {
        project.runFlow(
                        SOURCE
                                + "<aggregate><column name='x'>HALF(sum(HALF(n)))</column></aggregate><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("x\n1\n");
        project.runPackage(
                        "<variable name='v' type='int32' value='84'/><set variable='v'>HALF(@v)</set><log message='v is ${v}'/>")
                .succeeds("v is 42");
    }

    @Test
    void aNameThatIsTakenOrCannotBeCalledIsRefused() {
        register(Misnamed.class);
        derive("n", "fail")
                .isInvalid(
                        "len has the name of another",
                        "Sum cannot be called",
                        "cast cannot be called",
                        "a b cannot be called",
                        "twice has the name of another");
    }
}
