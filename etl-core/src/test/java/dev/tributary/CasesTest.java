package dev.tributary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request.Unfinished;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs each folder under cases/ that has a case.json, as it is and again with tiny batches and forced spill. The exit
 * status and the messages must agree with case.json, or with each of its steps, and out/ must then equal expected/.
 */
class CasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CASES)) {
            for (Path folder : files.filter(file -> file.endsWith("case.json"))
                    .map(Path::getParent)
                    .sorted()
                    .toList()) {
                tests.add(DynamicTest.dynamicTest(CASES.relativize(folder).toString(), () -> check(folder, false)));
                tests.add(DynamicTest.dynamicTest(CASES.relativize(folder) + ", cramped", () -> check(folder, true)));
            }
        }
        return tests;
    }

    private static void check(Path folder, boolean cramped) throws IOException {
        Project original = new Project(folder);
        JsonNode spec = JsonMapper.shared().readTree(original.read("case.json"));
        try (Project project = Project.temporary()) {
            for (String file : original.list(".")) {
                project.write(file, Files.readAllBytes(folder.resolve(file)));
            }
            if (cramped) {
                project.cramped();
            }
            for (JsonNode step : spec.has("steps") ? spec.get("steps") : List.of(spec)) {
                take(step, project, folder);
            }
            assertThat(project.list("out")).as("%s", folder).isEqualTo(project.list("expected"));
            for (String file : project.list("expected")) {
                assertThat(project.read("out/" + file))
                        .as("%s: %s", folder, file)
                        .isEqualTo(project.read("expected/" + file));
            }
        }
    }

    private static void take(JsonNode step, Project project, Path folder) {
        Map<String, String> defines = new HashMap<>();
        step.path("defines").forEachEntry((name, value) -> defines.put(name, value.asString()));
        step.path("write").forEachEntry((file, text) -> project.write(file, text.asString()));
        List<String> options =
                step.path("options").valueStream().map(JsonNode::asString).toList();
        project.with(request -> request.parameters(defines)
                .env(options.contains("--env") ? options.get(options.indexOf("--env") + 1) : null)
                .unfinished(options.contains("--resume") ? Unfinished.RESUME : Unfinished.DECIDE));
        String file = step.path("package").asString("package.xml");
        Result result =
                step.path("command").asString("run").equals("validate") ? project.validate(file) : project.run(file);
        assertThat(result.status().exitCode())
                .as("%s: %s", folder, result.log())
                .isEqualTo(step.path("exit").asInt(0));
        step.path("says").forEach(phrase -> assertThat(result.log()).contains(phrase.asString()));
        step.path("never_says").forEach(phrase -> assertThat(result.log()).doesNotContain(phrase.asString()));
    }
}
