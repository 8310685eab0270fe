package dev.tributary.ssis;

import static dev.tributary.ssis.Dtsx.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a result could differ from SSIS's, it is either kept the same or noted. */
class DifferencesTest {
    private static final String TEXT = "wstr' length='20";

    private Migration migration;

    @BeforeEach
    void begin(@TempDir Path folder) {
        migration = new Migration(folder);
    }

    private static String copyOfCrLf(String attributes, String type) {
        return only(
                file("in", "a", "b").replace("_x000A_", "_x000D__x000A_").replace("Format=", attributes + " Format=")
                        + file("out", "b"),
                flow("f", "in.0>out.0", source("in", "a " + TEXT, "b " + type), destination("out", "in[b]")));
    }

    private static String sorting(String type, int flags) {
        String sort = component(
                "s",
                "Microsoft.Sort",
                "",
                "",
                input("s.0", takes("in[k]", "NewSortKeyPosition=1|NewComparisonFlags=" + flags)),
                output("s.0", "", gives("s[k]", type, "SortColumnId=#{in[k]}")));
        return only(
                file("in", "k") + file("out", "k"),
                flow("f", "in.0>s.0 s.0>out.0", source("in", "k " + type), sort, destination("out", "s[k]")));
    }

    private static String setting(String name, String value, String expression) {
        return pack(
                list("DTS:Variables", variable(name, 8, value), variable("slash", 8, "\\")),
                list("DTS:Executables", assign("set", "@" + name + " = " + expression)));
    }

    @Test
    void aBareLineFeedInACrLfFileIsData() throws IOException {
        migration.write("in.csv", "a,b\r\none\ntwo,x\r\nthree,y\r\n").run(copyOfCrLf("", TEXT));
        assertThat(migration.read("out.csv")).isEqualTo("b\nx\ny\n");
    }

    @Test
    void aCrLfFileWhoseLineEndsWereChangedIsStillRead() throws IOException {
        migration.write("in.csv", "a,b\none,x\n").run(copyOfCrLf("", TEXT));
        assertThat(migration.read("out.csv")).isEqualTo("b\nx\n");
    }

    @Test
    void skippedRowsWithAnotherLineEndAreNoted() throws IOException {
        migration
                .write("in.csv", "title\na,b\r\none,x\r\n")
                .run(copyOfCrLf("HeaderRowsToSkip='1' HeaderRowDelimiter='_x000A_'", TEXT));
        assertThat(migration.read("out.csv")).isEqualTo("b\nx\n");
        assertThat(migration.read("etl/Test.xml")).contains("Check: The skipped rows have another line end");
    }

    @Test
    void aSourceDoesNotCheckANarrowRange() throws IOException {
        migration.write("in.csv", "a,b\r\nx,300\r\ny,-1\r\n").run(copyOfCrLf("", "ui1"));
        assertThat(migration.read("out.csv")).isEqualTo("b\n300\n-1\n");
    }

    @Test
    void onlyASortOfTextIsNotedForItsHyphens() throws IOException {
        migration
                .write("ssis/Text.dtsx", sorting(TEXT, 1))
                .write("ssis/Number.dtsx", sorting("i4", 0))
                .importAll();
        assertThat(migration.read("etl/Text.xml")).contains("Check: Hyphens and apostrophes");
        assertThat(migration.read("etl/Number.xml")).contains("<sort").doesNotContain("Check:");
    }

    @Test
    void aSearchForABackslashIsNoted() throws IOException {
        migration
                .write("ssis/Literal.dtsx", setting("path", "", "TOKEN(@path, \"\\\\\", 2)"))
                .write("ssis/Variable.dtsx", setting("path", "", "TOKEN(@path, @slash, 2)"))
                .write("ssis/Other.dtsx", setting("path", "", "TOKEN(@path, \"\\t\", 2)"))
                .importAll();
        assertThat(migration.read("etl/Literal.xml")).contains("Check: An expression may look for \\");
        assertThat(migration.read("etl/Variable.xml")).contains("Check: An expression may look for \\");
        assertThat(migration.read("etl/Other.xml")).contains("TOKEN").doesNotContain("Check:");
    }

    @Test
    void aFirstValueThatIsLeftOutIsNoted() throws IOException {
        migration
                .write("ssis/Empty.dtsx", setting("pageToken", "", "@slash"))
                .run(setting("pageToken", "opensesame", "@slash"));
        assertThat(migration.read("etl/Test.xml"))
                .contains("Check: The first value of pageToken")
                .doesNotContain("opensesame");
        assertThat(migration.read("etl/Empty.xml")).doesNotContain("Check:");
    }

    @Test
    void theSummaryEndsWithWhatIsUnsupported() throws IOException {
        migration
                .write("ssis/A.dtsx", only("", task("tidy", "Microsoft.ScriptTask", "")))
                .write("ssis/B.dtsx", sorting(TEXT, 0))
                .importAll();
        assertThat(migration.lines).anyMatch(line -> line.contains("Check:"));
        assertThat(migration.lines.get(migration.lines.size() - 2)).contains("A.xml: Unsupported:", "tidy");
    }
}
