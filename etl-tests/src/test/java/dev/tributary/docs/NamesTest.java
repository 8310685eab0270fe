package dev.tributary.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** No promise outlives its test, and no description its class. */
class NamesTest {
    private static final Pattern CLASS_OR_MEMBER =
            Pattern.compile("`(?:dev\\.tributary[a-z.]*\\.)?([A-Z][a-z]\\w+)(?:\\.([a-zA-Z]\\w+))?`");
    private static final List<String> PAGES = List.of(
            "CONTRIBUTING.md",
            "docs/architecture.md",
            "docs/benchmark.md",
            "docs/guarantees.md",
            "docs/guides/extending.md");
    private static final Set<String> OF_THE_JDK = Set.of(
            "AutoCloseable BigDecimal Boolean Charset Double Integer List LocalDate LocalDateTime LocalTime Locale Long OffsetDateTime String"
                    .split(" "));

    @Test
    void everyClassAndTestThatThePagesNameIsThere() throws IOException {
        Map<String, Path> classes = new HashMap<>();
        Manual.sources().forEach(file -> classes.put(file.getFileName().toString(), file));
        List<String> named = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (String page : PAGES) {
            for (Matcher name = CLASS_OR_MEMBER.matcher(Files.readString(Manual.ROOT.resolve(page))); name.find(); ) {
                named.add(name.group(1));
                Path source = classes.get(name.group(1) + ".java");
                if (source == null ? !OF_THE_JDK.contains(name.group(1)) : !hasMember(source, name.group(2))) {
                    missing.add(name.group() + " in " + page);
                }
            }
        }

        assertThat(named).contains("KillTest", "RowScript");
        assertThat(missing).isEmpty();
    }

    private static boolean hasMember(Path source, String member) throws IOException {
        return member == null
                || Pattern.compile(" " + member + "(\\(| =)")
                        .matcher(Files.readString(source))
                        .find();
    }
}
