package dev.tributary.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.tools.preview.Preview;
import dev.tributary.tools.test.Tests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the examples of each page, from top to bottom in one folder. The words after a code block's language say what it
 * is: {@code file=PATH} to write, a package to {@code run} or {@code validate}, one that {@code fails} or is {@code
 * invalid}, what the last one {@code says}, the file to {@code expect=PATH}, part of a {@code pom}, or an
 * excerpt {@code from=PATH} of a file that an Invoker build uses. It may also be what
 * {@code preview=COMPONENT} prints, a test that {@code passes=PATH} or {@code differs=PATH}, or Java that
 * {@code compiles} with the page's other classes.
 */
class ExamplesTest {
    private static final Pattern BLOCK =
            Pattern.compile("^```(\\w*) *([^\\n]*)\\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    private static final Pattern TYPE = Pattern.compile("(?:class|record) (\\w+)");

    @TestFactory
    List<DynamicTest> pages() throws IOException {
        return Manual.pages().stream()
                .map(page -> DynamicTest.dynamicTest(page.getFileName().toString(), () -> check(page)))
                .toList();
    }

    private static Result test(Project project, String file) {
        Tests.Choice choice = new Tests.Choice(List.of(Path.of(file)), List.of(), Path.of(Tests.REPORT_FOLDER));
        return Result.of(log -> Tests.run(new Request(project.folder()), choice, log));
    }

    private static void check(Path page) throws IOException {
        try (Project project = Project.temporary()) {
            Result last = null;
            List<String> sources = new ArrayList<>();
            for (Matcher block = BLOCK.matcher(Files.readString(page)); block.find(); ) {
                String[] words = block.group(2).split("=", 2);
                String text = block.group(3);
                String name = "src/etl/" + (words.length > 1 ? words[1] : "example.xml");
                switch (words[0]) {
                    case "file" -> project.write(words[1], text);
                    case "expect" ->
                        assertThat(project.read(words[1])).as("%s", page).isEqualTo(text);
                    case "run" -> last = project.write(name, text).run(name).succeeds();
                    case "fails" -> last = project.write(name, text).run(name).fails();
                    case "validate" ->
                        last = project.write(name, text).validate(name).succeeds();
                    case "invalid" ->
                        last = project.write(name, text).validate(name).isInvalid();
                    case "preview" ->
                        assertThat(Result.of(log -> Preview.show(new Request(project.folder()), words[1], 10, log))
                                        .succeeds()
                                        .log())
                                .as("%s", page)
                                .isEqualTo(text);
                    case "passes" ->
                        last = test(project.write(words[1], text), words[1]).succeeds();
                    case "differs" ->
                        last = test(project.write(words[1], text), words[1]).fails();
                    case "compiles" -> {
                        String file = TYPE.matcher(text)
                                        .results()
                                        .findFirst()
                                        .orElseThrow()
                                        .group(1) + ".java";
                        sources.add(
                                project.write(file, text).folder().resolve(file).toString());
                    }
                    case "says" -> assertThat(last.log()).as("%s", page).contains(text);
                    case "from" ->
                        assertThat(unindented(Files.readString(Manual.ROOT.resolve(words[1]))))
                                .as("%s", page)
                                .contains(unindented(text));
                    case "pom" ->
                        assertThat(text)
                                .as("%s", page)
                                .containsPattern("<(plugin|dependency|configuration|executions|server)>");
                    default ->
                        assertThat(block.group(1))
                                .as("%s has an example that nothing runs:%n%s", page, text)
                                .isNotIn("xml", "java");
                }
            }
            if (!sources.isEmpty()) {
                compile(sources, project.folder());
            }
        }
    }

    private static void compile(List<String> sources, Path folder) {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        arguments.addAll(sources);
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as("%s", messages).isZero();
    }

    private static String unindented(String text) {
        return text.replaceAll("(?m)^ +", "");
    }
}
