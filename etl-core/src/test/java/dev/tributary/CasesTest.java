package dev.tributary;

import static org.assertj.core.api.Assertions.assertThat;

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
 * status and the messages must agree with case.json, and out/ must then equal expected/.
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
        Map<String, String> defines = new HashMap<>();
        spec.path("defines").forEachEntry((name, value) -> defines.put(name, value.asString()));
        try (Project project = Project.temporary().with(request -> request.parameters(defines))) {
            for (String file : original.list(".")) {
                project.write(file, Files.readAllBytes(folder.resolve(file)));
            }
            if (cramped) {
                project.cramped();
            }
            Result result = spec.path("command").asString("run").equals("validate")
                    ? project.validate("package.xml")
                    : project.run("package.xml");
            assertThat(result.status().exitCode())
                    .as("%s: %s", folder, result.log())
                    .isEqualTo(spec.path("exit").asInt(0));
            spec.path("says").forEach(phrase -> assertThat(result.log()).contains(phrase.asString()));
            spec.path("never_says").forEach(phrase -> assertThat(result.log()).doesNotContain(phrase.asString()));
            assertThat(project.list("out")).as("%s", folder).isEqualTo(project.list("expected"));
            for (String file : project.list("expected")) {
                assertThat(project.read("out/" + file))
                        .as("%s: %s", folder, file)
                        .isEqualTo(project.read("expected/" + file));
            }
        }
    }
}
