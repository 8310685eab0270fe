package dev.tributary.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** No promise outlives its test. */
class GuaranteesTest {
    private static final Pattern TEST = Pattern.compile("`(\\w+(?:Test|Contract))(?:\\.(\\w+))?`");

    @Test
    void everyTestThatThePageNamesIsThere() throws IOException {
        Map<String, Path> classes = new HashMap<>();
        Manual.sources().forEach(file -> classes.put(file.getFileName().toString(), file));
        List<MatchResult> named = TEST.matcher(Files.readString(Manual.ROOT.resolve("docs/guarantees.md")))
                .results()
                .toList();

        assertThat(named).isNotEmpty().allSatisfy(test -> {
            Path source = classes.get(test.group(1) + ".java");
            assertThat(source).as(test.group()).isNotNull();
            assertThat(test.group(2) == null || Files.readString(source).contains(" " + test.group(2) + "("))
                    .as(test.group())
                    .isTrue();
        });
    }
}
