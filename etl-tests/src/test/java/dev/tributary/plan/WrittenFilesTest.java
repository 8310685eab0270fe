package dev.tributary.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that a run writes and then reads. */
class WrittenFilesTest {
    private static final String DB = "<jdbc-connection name='db' url='jdbc:h2:mem:'/>";
    private static final String READ =
            "<dataflow><csv-source path='mid/*.csv'/><csv-destination path='out.csv' columns='id'/></dataflow>";
    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder).write("in/a.csv", "id\n1\n").write("mid/a.csv", "stale\n0\n");
    }

    private static String copy(String from, String to) {
        return "<dataflow><csv-source path='" + from + "'/><csv-destination path='" + to + "'/></dataflow>";
    }

    @Test
    void aStaleFileIsNotCheckedAgainst() {
        project.validatePackage(READ).isInvalid("\"id\"");
        project.validatePackage(copy("in/a.csv", "mid/a.csv") + READ).succeeds("is not written until");
        project.validatePackage(copy("in/a.csv", "first.csv") + copy("first.csv", "mid/a.csv") + READ)
                .succeeds();
        project.validatePackage("<copy-file from='in/*.csv' to='mid/' if-exists='replace'/>" + READ)
                .succeeds();
        project.runPackage("<foreach-file path='in/*' variable='f'>" + copy("${f}", "mid/${f.name}") + "</foreach-file>"
                        + READ)
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id\n1\n");
    }

    @Test
    void norIsOneThatAnEarlierPackageWrites() {
        project.write("1.xml", "<package>" + copy("in/a.csv", "mid/a.csv") + "</package>")
                .write("2.xml", "<package>" + READ + "</package>")
                .run("1.xml", "2.xml")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id\n1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in/*.csv", "./in/../in/???.csv", "**/*.csv", "i*/**/*"})
    void aWildcardMayNotMatchTheFlowsOwnOutput(String glob) {
        project.runPackage(copy(glob, "in/all.csv")).isInvalid("matches in/all.csv");
        assertThat(project.list("in")).containsExactly("a.csv");
    }

    @Test
    void thatIsCheckedAgainOnceThePathIsKnown() {
        project.runPackage("<foreach-file path='in/*' variable='f'>" + copy("in/*.csv", "in/all-${f.name}")
                        + "</foreach-file>")
                .fails("matches in/all-a.csv");
        project.runPackage(copy("in/*.csv", "in/sub/all.csv")
                        + copy("in/*.csv", "in/all.txt")
                        + copy("in/a.csv", "in/a.csv"))
                .succeeds();
    }

    @Test
    void aDestinationIsNotAFolder() {
        project.validatePackage(copy("in/a.csv", "out/")).isInvalid("names a folder");
        project.validatePackage(copy("later.csv", "out/")).isInvalid("names a folder");
    }

    @Test
    void aFileThatTheTransactionHidesCannotBeRead() {
        String together = DB + "<sequence transaction='db'>%s</sequence>";
        project.validatePackage(together.formatted(copy("in/a.csv", "mid/a.csv") + READ))
                .isInvalid("appears only at the commit");
        project.runPackage(together.formatted("<foreach-file path='in/*' variable='f'>" + copy("${f}", "mid/${f.name}")
                        + "</foreach-file>" + copy("mid/a.csv", "out.csv")))
                .fails("appears only at the commit");
        assertThat(project.read("mid/a.csv")).isEqualTo("stale\n0\n");
    }
}
