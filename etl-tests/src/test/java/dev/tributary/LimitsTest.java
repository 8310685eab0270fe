package dev.tributary;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import dev.tributary.excel.Book;
import dev.tributary.testing.OtherJvm;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Past a stated limit the refusal names it, though the input is larger than the heap. Just within one, a run works. */
@Tag("slow")
class LimitsTest {
    private static final int MEGA = 1 << 20;
    private static final String ROW = "longer than the limit of 8 MB (16 MB from -Xmx128m up)";
    private static final String CSV = "<csv-source path='DATA' %s><column name='a'/></csv-source>";
    private static final String UNDECLARED = "<csv-source path='DATA'/>";
    private static final String SHEET = "<excel-source path='DATA'><column name='a'/></excel-source>";

    private final Map<String, String[]> refusals = new LinkedHashMap<>();
    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void aSmallHeapIsEnoughToRefuse() throws IOException, InterruptedException {
        String endless = huge("endless", "a\n1\n", "x", "");
        String oneLine = huge("one-line", "", "x", "");
        String lines = huge("lines", "a\n1\n\"", "xxxxxxx\n", "");
        refusesFlow(CSV.formatted(""), lines, "lines:[3,1]", ROW, "the quote here may be a stray one");
        refusesFlow(CSV.formatted(""), endless, "endless:[3,1]", ROW);
        refusesFlow(CSV.formatted(""), oneLine, "one-line:[1,1]", ROW);
        refusesFlow(UNDECLARED, oneLine, "one-line:[1,1]", ROW);
        refusesFlow(CSV.formatted("quote='none' skip-last='2000000000'"), lines, "skip-last", ROW);
        refusesFlow(
                "<fixed-source path='DATA'><column name='a' width='1'/></fixed-source>", endless, "endless:[3,1]", ROW);
        project.write("wide", "a," + numbered("c%d,", 500_000) + "\n");
        refusesFlow(CSV.formatted(""), "wide", "the limit of 32,768 columns");
        refusesFlow(UNDECLARED, "wide", "the limit of 32,768 columns");

        String xml = "<xml-source path='DATA' rows='/r/x'><column name='a'/></xml-source>";
        refusesFlow(xml, huge("text.data", "<r><x><a>", "x", "</a></x></r>"), ROW);
        refusesFlow(xml, huge("attribute.data", "<r><x a='", "x", "'/></r>"), "past a limit", "4194304");
        project.write("deep.data", "<r>" + "<x>".repeat(100_000));
        refusesFlow(xml, "deep.data", "past a limit", "Depth limit (1000)");

        refusesBook(Book.of("x".repeat(17 * MEGA)), "the limit of 8 MB");
        refusesBook(
                Book.of("a").replacing("<cellXfs>", "$0" + "<xf/>".repeat(MEGA)), "the limit of 1,000,000 cell styles");
        refusesBook(
                Book.of("a").replacing("<numFmts>", "$0" + numbered("<numFmt numFmtId='%d'/>", 100_001)),
                "the limit of 100,000 number formats");
        refusesBook(
                Book.of("a")
                        .replacing(
                                "</sheets>", "$0<definedNames>" + "<definedName/>".repeat(100_001) + "</definedNames>"),
                "the limit of 100,000 names");
        refusesBook(Book.of("a").replacing("</sheets>", "$0" + "<x>".repeat(100_000)), "Depth limit (1000)");

        refuses("<sequence>".repeat(100_000), "deeper here than the limit of 64");
        refuses("<x/>".repeat(1_000_000), "the limit of 50,000 elements");
        refuses("<log message='" + "x".repeat(MEGA) + "'/>", "past a limit", "524288");
        refusals.put(huge("large.xml", "<package>", "x", "</package>"), new String[] {"larger than the limit of 4 MB"});
        refusesFlow(UNDECLARED + "<select columns='a'/>".repeat(5000), endless, "the limit of 1,000 components");
        refusesFlow(CSV.formatted("") + "<sort by='" + "x".repeat(400_000) + "'/>", endless, "there is no column");
        refuses(
                "<parameter name='p0' default='x'/>"
                        + IntStream.range(0, 40)
                                .mapToObj(step ->
                                        "<parameter name='p%s' default='${p%s}${p%2$s}'/>".formatted(step + 1, step))
                                .collect(joining()),
                "the limit of 2,000,000 characters");
        for (String deep : List.of("(", "a + ", "- ", "not ", "true ? 1 : ", "ABS(", "(DT_I4)")) {
            refusesFlow(
                    CSV.formatted("") + "<derive><column name='b'>" + deep.repeat(20_000) + "a</column></derive>",
                    endless,
                    "more than 256 levels deep");
        }

        OtherJvm.run(project, List.copyOf(refusals.keySet()), Map.of(), "-Xmx64m")
                .forEach((name, result) -> {
                    assertThat(result.status()).as(name).isNotEqualTo(Status.DONE);
                    assertThat(result.log())
                            .as(name)
                            .contains(refusals.get(name))
                            .doesNotContain("\tat ", "heap is too small");
                });
    }

    @Test
    void theLongestRowPasses() {
        String row = "x".repeat(16 * MEGA);
        project.write("a.csv", "a\nz\n" + row + "\n")
                .runFlow("<csv-source path='a.csv'/><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv").equals(project.read("a.csv"))).isTrue();
    }

    @Test
    void theWidestRowsAreSortedAndJoined() {
        String header = numbered("c%d,", 32_767) + "k\n";
        String cells = "1,".repeat(32_767);
        project.write("a.csv", header + cells + "2\n" + cells + "1\n")
                .runFlow(
                        "<csv-source path='a.csv'/><sort name='s' by='k'/><merge-join left='s' right='s' columns='left.*'/><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(header + cells + "1\n" + cells + "2\n");
    }

    @Test
    void theLongestChainRunsInTheDeepestContainer() {
        project.write("a.csv", "a\n1\n")
                .runPackage("<sequence>".repeat(60) + "<dataflow><csv-source path='a.csv'/>"
                        + "<select columns='a'/>".repeat(998) + "<csv-destination path='out.csv'/></dataflow>"
                        + "</sequence>".repeat(60))
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("a\n1\n");
    }

    private static String numbered(String template, int count) {
        String[] around = template.split("%d", -1);
        return IntStream.range(0, count)
                .mapToObj(number -> around[0] + number + around[1])
                .collect(joining());
    }

    /** Writes a file that is larger than the heap, and returns its name. */
    private String huge(String name, String start, String repeated, String end) throws IOException {
        String megabyte = repeated.repeat(MEGA / repeated.length());
        try (Writer file = Files.newBufferedWriter(project.folder().resolve(name))) {
            file.write(start);
            for (int written = 0; written < 65; written++) {
                file.write(megabyte);
            }
            file.write(end);
        }
        return name;
    }

    private void refusesBook(Book book, String... phrases) {
        String name = refusals.size() + ".xlsx";
        project.write(name, book.bytes());
        refusesFlow(SHEET, name, phrases);
    }

    private void refusesFlow(String components, String data, String... phrases) {
        refuses("<dataflow>" + components.replace("DATA", data) + "<discard/></dataflow>", phrases);
    }

    private void refuses(String children, String... phrases) {
        String name = refusals.size() + ".xml";
        project.write(name, "<package>" + children + "</package>");
        refusals.put(name, phrases);
    }
}
