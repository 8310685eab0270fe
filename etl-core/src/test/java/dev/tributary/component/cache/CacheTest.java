package dev.tributary.component.cache;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.disk.ProjectFolder;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    private static final String EVERY_TYPE = """
            id,name,flag,big,ratio,price,wide,blob,day,clock,moment,instant,guid
            2,Zoë 😀,true,-9223372036854775808,0.1,-12.30,-12345678901234567890.1234567890,00ff,0001-01-01,23:59:59.9999999,9999-12-31 23:59:59.9999999,2024-01-31 13:05:00Z,123e4567-e89b-12d3-a456-426614174000
            1,"",false,7,1.0E300,0.00,0.0000000000,01,2024-02-29,00:00:00,1969-12-31 23:59:59,1970-01-01 00:00:00Z,00000000-0000-0000-0000-000000000000
            -1,,,,,,,,,,,,
            """;

    private static final String SOURCE = """
            <csv-source path='in.csv' sorted-by='id desc, name' collation='ignore-case'>
              <column name='id' type='int32' required='true'/><column name='name' type='string(9)'/>
              <column name='flag' type='boolean'/><column name='big' type='int64'/><column name='ratio' type='float64'/>
              <column name='price' type='decimal(9,2)'/><column name='wide' type='decimal(38,10)'/>
              <column name='blob' type='binary'/><column name='day' type='date'/><column name='clock' type='time'/>
              <column name='moment' type='timestamp'/><column name='instant' type='timestamptz'/>
              <column name='guid' type='uuid'/>
            </csv-source>""";

    private static final String WRITE = SOURCE + "<cache-destination path='a.cache'/>";
    private static final String OUT = "<csv-destination path='out.csv'/>";
    private static final String READ = "<cache-source path='a.cache'/>" + OUT;

    private Project project;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", EVERY_TYPE);
    }

    /** Every later release must read this file. Never write it again. */
    private static byte[] versionOne() throws IOException {
        try (InputStream stored = CacheTest.class.getResourceAsStream("version-1.cache")) {
            return stored.readAllBytes();
        }
    }

    private byte[] written() throws IOException {
        return Files.readAllBytes(project.folder().resolve("a.cache"));
    }

    @Test
    void theStoredFileOfVersionOneIsReadWithEveryTypeAndItsOrder() throws IOException {
        project.runFlow(SOURCE + "<csv-destination path='direct.csv'/>").succeeds();
        project.write("a.cache", versionOne()).runFlow(READ).succeeds();
        assertThat(project.read("out.csv"))
                .isEqualTo(project.read("direct.csv"))
                .contains("-12345678901234567890.1234567890");
        project.validateFlow("<cache-source name='a' path='a.cache'/><merge inputs='a, a' by='big'/><discard/>")
                .isInvalid("sorted by id desc, name (ignore-case)");
    }

    @Test
    void theWriterStillWritesVersionOne() throws IOException {
        project.cramped().runFlow(WRITE).succeeds();
        assertThat(written()).isEqualTo(versionOne());
    }

    @Test
    void theBytesDoNotDependOnBatchesAndManyFramesReadBack() throws IOException {
        Random random = new Random(2027);
        String rows = IntStream.range(0, 9000)
                .mapToObj(row ->
                        row + "," + "x".repeat(row == 500 ? 400_000 : row < 3000 ? random.nextInt(200) : 0) + "\n")
                .collect(joining("", "a,b\n", ""));
        String flow = "<csv-source path='in.csv'/><cache-destination path='a.cache'/>";
        project.write("in.csv", rows).runFlow(flow).succeeds();
        byte[] roomy = written();
        project.runFlow(READ).succeeds();
        assertThat(project.read("out.csv")).isEqualTo(rows);
        project.cramped().runFlow(flow).succeeds();
        assertThat(written()).isEqualTo(roomy);
    }

    @Test
    void aFileWithNoRowsKeepsItsColumns() {
        project.write("in.csv", "a,b\n")
                .runFlow("<csv-source path='in.csv'/><cache-destination path='a.cache' columns='b as c'/>")
                .succeeds();
        project.runFlow(READ).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("c\n");
    }

    @Test
    void everyCutAndEveryChangedByteIsNoticed() throws IOException {
        byte[] whole = versionOne();
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << at % 8);
            assertThat(failureOf(Arrays.copyOf(whole, at))).contains("truncated");
            assertThat(failureOf(changed))
                    .contains(at < 8 ? "not a cache file" : at < 12 ? "format version" : "a checksum is wrong");
        }
        assertThat(failureOf(Arrays.copyOf(whole, whole.length + 1))).contains("goes on after its end");
        project.write("a.cache", Arrays.copyOf(whole, whole.length - 24))
                .runFlow(READ)
                .fails("a.cache: this cache file is truncated");
        assertThat(project.list(".")).doesNotContain("out.csv");
    }

    private String failureOf(byte[] bytes) {
        project.write("a.cache", bytes);
        try (CacheFile file = new CacheFile(new ProjectFolder(project.folder()).locate("a.cache"))) {
            file.readHeader();
            Stream.generate(file::next).takeWhile(Objects::nonNull).forEach(frame -> {});
            return "nothing";
        } catch (RunFailure failure) {
            return failure.getMessage();
        }
    }

    @Test
    void declaredColumnsValidateWithoutTheFile() {
        String flow = "<cache-source path='a.cache'><column name='id' type='int64'/></cache-source>";
        project.validateFlow(flow + "<select columns='di'/>" + OUT).isInvalid("no column \"di\"");
        project.validateFlow(flow + OUT).succeeds();
        project.runFlow(flow + OUT).fails("cannot read a.cache", "no such file");
    }

    @Test
    void declaredColumnsAreChosenRenamedAndConverted() throws IOException {
        project.write("a.cache", versionOne())
                .runFlow(
                        """
                <cache-source name='a' path='a.cache' on-error='redirect'>
                  <column name='key' from='ID' type='decimal(12,1)'/><column name='big' type='int32'/><column name='day'/>
                </cache-source>""" + OUT
                                + "<csv-destination input='a.error' path='errors.csv' columns='error_code, error_column, error_line'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("key,big,day\n1.0,7,2024-02-29\n-1.0,,\n");
        assertThat(project.read("errors.csv")).endsWith("\noverflow,big,1\n");
        project.runFlow("<cache-source path='a.cache'><column name='nmae'/></cache-source>" + OUT)
                .fails("a.cache: there is no column \"nmae\". Did you mean \"name\"?");
        project.runFlow("<cache-source path='a.cache' sorted-by='id'/>" + OUT).fails("not sorted by id");
    }

    @Test
    void aLaterFlowIsValidatedAgainstWhatAnEarlierOneWillWrite() {
        String both = "<dataflow>" + WRITE + "</dataflow><dataflow><cache-source name='a' path='a.cache'/>"
                + "<merge inputs='a, a'/><select columns='id, flag'/>" + OUT + "</dataflow>";
        project.runPackage(both).succeeds();
        project.runFlow(
                        "<csv-source path='in.csv'><column name='day'/></csv-source><cache-destination path='a.cache'/>")
                .succeeds();
        project.runPackage(both).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,flag\n2,true\n2,true\n1,false\n1,false\n-1,\n-1,\n");
    }
}
