package dev.tributary.disk;

import static dev.tributary.disk.WindowsRules.viewOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.plan.BaseFolder;
import dev.tributary.runtime.Limits;
import dev.tributary.storage.Storage;
import dev.tributary.storage.Upload;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs, their reports too, on a {@link WindowsDisk}. */
@Tag("slow")
class WindowsTest {
    private static final String COLUMN = "<column name='n' type='int32'/>";
    private static final String SOURCE = "<csv-source name='a' path='a.csv'>" + COLUMN + "</csv-source>";

    private final WindowsDisk disk = new WindowsDisk();
    private final Path folder = disk.getPath("C:\\work");
    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final Project project = new Project(folder)
            .with(request -> request.engine(null)
                    .paths(List.of(folder.resolve("package.xml")))
                    .report(folder.resolve("report")));
    private Connection database;

    @BeforeEach
    void create(@TempDir Path spill) throws SQLException {
        project.with(request -> request.limits(new Limits(1 << 24, 2, spill, 100, 1 << 16)))
                .write("a.csv", "n\n2\n1\n");
        database = DriverManager.getConnection(url);
        try (Statement statement = database.createStatement()) {
            statement.execute("create table t(n int)");
        }
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        database.close();
        assertThat(disk.rules.openFiles()).isEmpty();
        assertThat(project.list("")).noneMatch(name -> name.contains(".etl-") || name.contains(".parts"));
        disk.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <csv-destination path='b.csv'/>                | <csv-source path='b.csv'>       | 2 1
            <csv-destination path='b.csv' mode='append'/>  | <csv-source path='b.csv'>       | 2 1 2 1
            <csv-destination path='b' parts='true'/>       | <csv-source path='b/part-00000.csv'>| 2 1
            <excel-destination path='b.xlsx' sheet='s'/>   | <excel-source path='b.xlsx'>    | 2 1
            <cache-destination path='b.cache'/>            | <cache-source path='b.cache'>   | 2 1
            """)
    void everyOutputReplacesItselfAndItsSourceUnderAVirusScanner(String destination, String source, String rows) {
        String reading = source + COLUMN + source.replaceFirst("<(\\S+).*", "</$1>");
        disk.rules.startVirusScanner();

        project.runFlow(SOURCE + destination).succeeds();
        Result again = project.runPackage("<dataflow>" + reading + destination + "</dataflow><dataflow>" + reading
                        + "<csv-destination path='c.csv'/></dataflow>")
                .succeeds();

        assertThat(project.read("c.csv").lines()).containsExactly(("n " + rows).split(" "));
        assertThat(again.log()).doesNotContain("cannot");
        assertThat(project.read("report/run.json")).contains("c.csv");
    }

    @Test
    void aTransactionAppendsAgainAndAgainBesideADatabase() throws SQLException {
        disk.rules.startVirusScanner();

        project.runPackage(connection() + "<sequence transaction='db'>"
                        + loading("<csv-destination input='a' path='b.csv' mode='append'/>")
                                .repeat(3) + "</sequence>")
                .succeeds();

        assertThat(project.read("b.csv").lines()).hasSize(7);
        assertThat(storedRows()).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <excel-destination input='a' path='b.xlsx' sheet='s'/> | b.xlsx
            <csv-destination input='a' path='b' parts='true'/>     | b/part-00000.csv
            """)
    void aTargetThatIsOpenInExcelIsFoundBeforeTheDatabaseCommits(String destination, String file) throws SQLException {
        project.runFlow(SOURCE + destination).succeeds();
        disk.rules.holdOpen(folder.resolve(file));

        project.runPackage(connection() + loading(destination)).fails("cannot write b", "such as Excel");

        assertThat(storedRows()).isZero();
    }

    @Test
    void soIsOneThatIsReadOnly() throws Exception {
        project.write("b.csv", "old");
        Files.setAttribute(folder.resolve("b.csv"), "dos:readonly", true);

        project.runPackage(connection() + loading("<csv-destination input='a' path='b.csv'/>"))
                .fails("cannot write b.csv: it is read-only");

        assertThat(storedRows()).isZero();
        assertThat(project.read("b.csv")).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<dataflow>" + SOURCE + "<csv-destination path='b.csv'/></dataflow>",
                "<dataflow>" + SOURCE + "<csv-destination path='b.csv' mode='append'/></dataflow>",
                "<copy-file from='a.csv' to='b.csv' if-exists='replace'/>"
            })
    void aReplacedFileKeepsItsAclOwnerAndAttributes(String task) throws IOException {
        viewOf(folder).setAcl(List.of(reader("everyone", AclEntryFlag.FILE_INHERIT)));
        Path file = project.write("b.csv", "n\n7\n").folder().resolve("b.csv");
        viewOf(file).setAcl(List.of(reader("payroll")));
        Files.setOwner(file, user("clerk"));
        Files.setAttribute(file, "dos:hidden", true);

        project.runPackage(task).succeeds();

        assertThat(project.read("b.csv")).endsWith("2\n1\n");
        assertThat(viewOf(file).getAcl()).containsExactly(reader("payroll"));
        assertThat(Files.getOwner(file)).isEqualTo(user("clerk"));
        assertThat(Files.isHidden(file)).isTrue();
    }

    @Test
    void partsKeepTheAclOfTheirFolder() throws IOException {
        viewOf(folder).setAcl(List.of(reader("everyone", AclEntryFlag.FILE_INHERIT)));
        Path parts = Files.createDirectory(folder.resolve("b"));
        viewOf(parts).setAcl(List.of(reader("payroll", AclEntryFlag.FILE_INHERIT)));

        project.runFlow(SOURCE + "<csv-destination path='b' parts='true'/>").succeeds();

        assertThat(viewOf(parts).getAcl()).containsExactly(reader("payroll", AclEntryFlag.FILE_INHERIT));
        assertThat(viewOf(parts.resolve("part-00000.csv")).getAcl()).containsExactly(reader("payroll"));
    }

    @Test
    void whatWillNotBeOpenToTheFoldersReadersIsPrivateWhileItIsWritten() throws IOException {
        viewOf(folder).setAcl(List.of(reader("everyone", AclEntryFlag.FILE_INHERIT)));
        viewOf(folder.resolve("a.csv")).setAcl(List.of(reader("payroll")));
        Storage storage = new LocalStorage(disk);

        try (Upload restricted = storage.stage("C:/work/a.csv");
                Upload fresh = storage.stage("C:/work/new.csv");
                BaseFolder.Scratch scratch = new ProjectFolder(folder).scratch(folder)) {
            for (Path file : List.of(
                    disk.getPath(restricted.pause()),
                    Files.createFile(scratch.path().resolve("copy")))) {
                assertThat(viewOf(file).getAcl())
                        .extracting(AclEntry::principal)
                        .containsExactly(Files.getOwner(file));
            }
            assertThat(viewOf(disk.getPath(fresh.pause())).getAcl()).containsExactly(reader("everyone"));
        }
    }

    @Test
    void fileTasksWaitForAVirusScanner() {
        disk.rules.startVirusScanner();

        project.runPackage("<copy-file from='a.csv' to='b.csv'/><copy-file from='a.csv' to='c.csv'/>"
                        + "<move-file from='b.csv' to='c.csv' if-exists='replace'/><copy-file from='c.csv' to='d.csv'/>"
                        + "<move-file from='c.csv' to='D:/out/'/><delete-file path='d.csv'/>")
                .succeeds();

        assertThat(project.list("")).filteredOn(name -> name.endsWith(".csv")).containsExactly("a.csv");
        assertThat(project.list("D:/out")).containsExactly("c.csv");
        assertThat(project.read("D:/out/c.csv")).isEqualTo("n\n2\n1\n");
    }

    @Test
    void aFileThatCannotLeaveIsNotCopiedToAnotherDrive() throws IOException {
        Files.setAttribute(folder.resolve("a.csv"), "dos:readonly", true);

        project.runPackage("<move-file from='a.csv' to='D:/out/'/>").fails("cannot move a.csv", "read-only");

        assertThat(project.list("D:/out")).isEmpty();
    }

    @Test
    void aCopyThatStoppedHalfwayIsNotMadeAgainUnderNewNames() {
        project.write("in/1.csv", "").write("in/2.csv", "");
        disk.rules.keepToItself(folder.resolve("in/2.csv"));

        project.runPackage("<copy-file from='in/*' to='out/' if-exists='rename' retries='1'/>")
                .fails("These had been copied: in/1.csv");

        assertThat(project.list("out")).containsExactly("1.csv");
    }

    private String connection() {
        return "<jdbc-connection name='db' url='" + url + "'/>";
    }

    private static String loading(String destination) {
        return "<dataflow>" + SOURCE + "<jdbc-destination connection='db' table='t'/>" + destination + "</dataflow>";
    }

    private int storedRows() throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet count = statement.executeQuery("select count(*) from t")) {
            count.next();
            return count.getInt(1);
        }
    }

    private UserPrincipal user(String name) throws IOException {
        return disk.getUserPrincipalLookupService().lookupPrincipalByName(name);
    }

    private AclEntry reader(String name, AclEntryFlag... flags) throws IOException {
        return AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(user(name))
                .setPermissions(AclEntryPermission.READ_DATA)
                .setFlags(flags)
                .build();
    }
}
