package dev.tributary.jdbc.lookup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.runtime.Limits;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DatabaseLookupTest {
    private static final List<String> MODES = List.of("full", "partial", "none");

    private Project project;
    private String url;
    private Connection database;

    @BeforeEach
    void createTable(@TempDir Path folder) throws SQLException {
        project = new Project(folder).write("in.csv", "Code\n7\n8\n7\n\"\"\n8\n");
        url = "jdbc:h2:mem:" + folder.getFileName();
        database = DriverManager.getConnection(url);
        Sql.execute(database, """
                CREATE TABLE Known (Id INT, Digits VARCHAR(9), Padded CHAR(3), Name VARCHAR(9), Junk DECFLOAT);
                INSERT INTO Known VALUES (7, '007', 'a', 'seven', 1E99), (9, '9', 'abc', 'nine', 1E99)""");
    }

    @AfterEach
    void dropDatabase() throws SQLException {
        database.close();
    }

    private String packageWith(String keyType, String lookup) {
        return "<parameter name='name' default='seven'/><jdbc-connection name='db' url='" + url + "'/><dataflow>"
                + "<csv-source path='in.csv'><column name='Code' type='" + keyType + "'/></csv-source>"
                + "<lookup connection='db' no-match='ignore' " + lookup + "</lookup>"
                + "<csv-destination path='out.csv' header='false'/></dataflow>";
    }

    /** Returns the log of the last mode. */
    private String everyModeGives(String expected, String keyType, String lookup) {
        String log = "";
        for (String mode : MODES) {
            log = project.runPackage(packageWith(keyType, "cache='" + mode + "' " + lookup))
                    .succeeds()
                    .log();
            assertThat(project.read("out.csv")).as(mode).isEqualTo(expected);
        }
        return log;
    }

    @Test
    void aPartialCacheAsksForEachKeyOnceEvenIfItIsMissing() {
        project.write("in.csv", "Code\n" + "7\n8\n".repeat(50))
                .with(request -> request.limits(new Limits(1 << 24, 2, project.folder(), 2, 16)));
        String lookup = " table='known' on='Code = Id' columns='Name'>";
        project.runPackage(packageWith("int32", "cache='partial'" + lookup))
                .succeeds("keys asked of the database: 2\n");
        assertThat(project.read("out.csv")).isEqualTo("7,seven\n8,\n".repeat(50));
        assertThat(project.runPackage(packageWith("int32", "cache='none'" + lookup))
                        .succeeds()
                        .log())
                .containsPattern("keys asked of the database: \\d\\d");
    }

    @Test
    void manyKeysTakeSeveralStatementsAndFollowTheQuerysOwnValues() {
        project.write(
                "in.csv", IntStream.range(0, 2500).mapToObj(id -> id + "\n").collect(joining("", "Code\n", "")));
        String expected = IntStream.range(0, 2500)
                .mapToObj(id -> id + (id % 2 == 0 ? ",seven\n" : ",\n"))
                .collect(joining());
        String log = everyModeGives(expected, "int32", """
                on='Code = X'><query>SELECT X, Name FROM SYSTEM_RANGE(0, 9000, 2), Known WHERE Name = :name -- evens
                </query>""");
        assertThat(log).doesNotContain("reading all");
    }

    @Test
    void aKeyThatIsConvertedIsNotComparedByTheDatabase() {
        project.write("in.csv", "Code\n7\n8\n");
        String log = everyModeGives(
                "7,seven\n8,\n",
                "int32",
                "table='Known' on='Code'><column name='Code' from='Digits' type='int32'/><column name='Name'/>");
        assertThat(log).contains("reading all of \"Known\", since the database may compare DIGITS in another way");
    }

    @Test
    void paddingNeverCounts() {
        project.write("in.csv", "Code\na\na  \nabc\n");
        everyModeGives("a,seven\na  ,seven\nabc,nine\n", "string", "table='Known' on='Code = Padded' columns='Name'>");
        everyModeGives(
                "a,seven\na  ,seven\nabc,nine\n",
                "string",
                "table='Known' on='Code = Padded'><column name='Padded' trim='true'/><column name='Name'/>");
    }

    @Test
    void aQueryThatCannotBeASubqueryIsReadWhole() {
        project.write("in.csv", "Code\nPUBLIC\nx\n");
        assertThat(
                        everyModeGives(
                                "PUBLIC,PUBLIC\nx,\n",
                                "string",
                                "on='Code = S' columns='S'><query>CALL CURRENT_SCHEMA</query><column name='S' from='CURRENT_SCHEMA'/>"))
                .contains("the database refused to select by key");
    }

    @Test
    void anAddedColumnIsSpeltAsThePackageHasIt() {
        project.runPackage(packageWith("int32", "table='known' on='Code = id' columns='Name'>")
                        .replace(" header='false'", ""))
                .succeeds();
        assertThat(project.read("out.csv")).startsWith("Code,Name\n7,seven\n");
    }

    @Test
    void aBadValueNamesItsTableColumnAndKey() {
        project.write("in.csv", "Code\n7\n");
        for (String mode : MODES) {
            project.runPackage(
                            packageWith(
                                    "int32",
                                    "cache='" + mode
                                            + "' table='Known' on='Code = Id'><column name='Id' type='int32'/><column name='Name' type='date'/>"))
                    .fails("column \"Name\" of table Known, in the row with Id 7: \"seven\" is not a date");
        }
    }

    @Test
    void declaredColumnsAreValidatedWithoutTheDatabaseAndCheckedAgainstItInARun() {
        String declared = "table='Known' on='Code = Id'><column name='Id'/><column name='Nmae'/>";
        project.validatePackage(packageWith("int32", declared)).isInvalid("Give the two keys the same type");
        project.validatePackage(packageWith("string", declared)).succeeds();
        project.runPackage(packageWith("string", declared)).fails("has no column \"Nmae\"");
        project.validatePackage(packageWith("string", "on='Code'>")).isInvalid("nothing to read");
    }
}
