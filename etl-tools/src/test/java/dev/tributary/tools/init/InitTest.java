package dev.tributary.tools.init;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SelfDescribingSource;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.excel.Book;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Node;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.tools.init.InitOptions.Login;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class InitTest {
    private final Project project = Project.temporary();

    @AfterEach
    void remove() {
        project.close();
    }

    private Result init(String key, String encoding, Login login, String... sources) {
        InitOptions options = new InitOptions(List.of(sources), Path.of("src/etl"), "p", key, null, encoding, login);
        return project.call((request, log) -> Init.write(request, options, log));
    }

    private Result init(String key, String... sources) {
        return init(key, null, Login.NONE, sources);
    }

    private String written() {
        return project.read("src/etl/p.xml").replaceAll("\\s+", " ");
    }

    private String output() {
        project.run().succeeds();
        return project.read("target/etl/p-out.csv");
    }

    private void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "ann", "s3cret-word");
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1~-20~3000000000 | type="int64"/>
            1.50~-2.25 | type="decimal(18,2)"/>
            1.5~2.25~3.125 | type="float64"/>
            2024-01-31~2023-12-01 | type="date"/>
            2024-01-31 10:00:00 | type="timestamp"/>
            true~false | type="boolean"/>
            12~007 | "007" would not stay the same
            +4412345~12 | "+4412345" would not stay the same
            1.1~1.10 | written in another way
            12~1E5 | "1E5" would become 100000
            12~-0 | "-0" would become 0
            1~2~N/A | null on the source
            03/04/2024 | set type="date", and locale
            03/04/2024 00:00~03/04/2024 10:30 | set type="timestamp", and locale
            03/04/2024~31.01.2024 10:30:00 | set type="timestamp", and locale
            3/4/24 0:00 | set type="timestamp" and its format
            2024-01-31 00:00:00 | type="timestamp"/>
            2024-01-31 10:00:00~2024-01-31 11:00:00~never | set type="timestamp", and null
            00010101~01010101 | would not stay the same
            123456789012345678901234 | <column name="v"/>
            2024-01-31 10:00:00+02:00 | would become
            """)
    void valuesComeOutAsTheyWentIn(String values, String expected) {
        String csv = "k,v\nx," + values.replace("~", "\nx,") + "\n";
        project.write("a.csv", csv);
        init(null, "a.csv").succeeds();
        assertThat(written()).contains(expected);
        assertThat(output()).isEqualTo(csv);
    }

    /** Files whose one column, n, has the text 12. */
    @Element("dozen-source")
    public record Dozen(String path, @Group RowChecks checks, List<SourceColumn> columns)
            implements Component, SelfDescribingSource {
        @Override
        public boolean statesTypes() {
            return path.startsWith("typed");
        }

        @Override
        public Node bind(ComponentBinder binder) {
            Type type = columns.isEmpty() ? Type.STRING : columns.get(0).type();
            return new SourcePlan(List.of(SourceColumn.found(binder.position(), "n", type)), null, checks, binder)
                    .runBy((context, output) -> new Operator() {
                        @Override
                        public boolean advance() {
                            VectorBuilder text = new VectorBuilder(1);
                            text.appendString("12");
                            context.emit(
                                    0,
                                    new Batch(
                                            1,
                                            new TextParser(type, TextStyle.PLAIN)
                                                    .parse(text.build(), 0, new ArrayList<>())));
                            return false;
                        }
                    });
        }
    }

    public static final class Dozens implements Extension {
        @Override
        public List<Class<? extends Record>> elements() {
            return List.of(Dozen.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"typed.dozen, <column name=\"n\"/>", "plain.dozen, <column name=\"n\" type=\"int64\"/>"})
    void startsFromTheSourceOfAnExtension(String file, String column) throws IOException {
        project.write(file, "").write("META-INF/services/" + Extension.class.getName(), Dozens.class.getName());
        try (var loader = new URLClassLoader(
                new URL[] {project.folder().toUri().toURL()}, getClass().getClassLoader())) {
            project.with(request -> request.classLoader(loader));
            init(null, file).succeeds();
            assertThat(written()).contains("<dozen-source", column);
            assertThat(output()).isEqualTo("n\n12\n");
        }
    }

    @Test
    void anyMixOfValuesComesOutUnchanged() {
        String[] pool =
                "0 1 -1 00 01 +1 1. .5 0.5 0.50 1.0 2.25 1e3 NaN -0.0 9223372036854775808 0.1234567890123456789 true TRUE 10:30 10:30:00 20240131 1-2 0x1F --"
                        .split(" ", -1);
        Random random = new Random(7);
        StringBuilder csv = new StringBuilder(
                IntStream.range(0, 400).mapToObj(column -> "c" + column).collect(joining(",", "", "\n")));
        for (int row = 0; row < 2; row++) {
            csv.append(random.ints(400, 0, pool.length)
                    .mapToObj(pick -> pool[pick])
                    .collect(joining(",", "", "\n")));
        }
        project.write("a.csv", csv.toString());
        init(null, "a.csv").succeeds();
        assertThat(output()).isEqualTo(csv.toString());
    }

    @Test
    void writesThePackageThatGettingStartedShows() throws IOException {
        String page = Files.readString(Path.of("../docs/getting-started.md"));
        Pattern.compile("(?s)```csv file=(\\S+)\n(.*?)```")
                .matcher(page)
                .results()
                .forEach(block -> project.write(block.group(1), block.group(2)));
        List<String> sources = List.of("data/employees.csv", "data/departments.csv");
        InitOptions options = new InitOptions(sources, Path.of("src/etl"), "staff", "Dept_No", null, null, Login.NONE);
        project.call((request, log) -> Init.write(request, options, log)).succeeds();
        assertThat(page).contains(project.read("src/etl/staff.xml"));
    }

    @Test
    void aValueFarDownCounts() {
        String csv = "a,b,c\n" + "1,2,3\n".repeat(100_000) + "01,x,4\n";
        project.write("a.csv", csv);
        init(null, "a.csv").succeeds();
        assertThat(written()).contains("<column name=\"a\"/>", "<column name=\"b\"/>", "name=\"c\" type=\"int64\"");
        assertThat(output()).isEqualTo(csv);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Sales, by town~~Id;Town~1;Oslo~2;Rome # Id,Town~1,Oslo~2,Rome
            Sales,,~Date:,2024-01-01,~Id,Town,N~1,Oslo,3~2,Rome,4~3,Bern,5 # Id,Town,N~1,Oslo,3~2,Rome,4~3,Bern,5
            Date:,2024-01-01~~Id,Town~1,Oslo # Id,Town~1,Oslo
            Id|Town~1|Oslo # Id,Town~1,Oslo
            sep=^~Id^Town~1^Oslo # Id,Town~1,Oslo
            a;b~1,5;1.234 # a,b~"1,5",1.234
            1,Oslo~2,Rome # column1,column2~1,Oslo~2,Rome
            ,a,A~0,x,y # column1,a,A_2~0,x,y
            a,b~1,2,3~4,5,6 # a,b,column3~1,2,3~4,5,6
            Town,2023,2024~Oslo,1,2 # Town,2023,2024~Oslo,1,2
            a<&>,${b},c--d~x,y,z # a<&>,{b},c--d~x,y,z
            a,b # a,b
            Who,,Sums~id,name,n~1,Ann,2 # id,name,n~1,Ann,2
            """)
    void findsTheLayout(String lines, String expected) {
        project.write("a.csv", lines.replace('~', '\n') + "\n");
        init(null, "a.csv").succeeds();
        assertThat(output()).isEqualTo(expected.replace('~', '\n') + "\n");
    }

    @Test
    void keepsRowsThatCannotBeReadAndAllowsNoMore() {
        project.write("a.csv", "a,b\n1,2\nPage 2\n3,4\n");
        init(null, "a.csv").succeeds("1 row cannot be read");
        assertThat(output()).isEqualTo("a,b\n1,2\n3,4\n");
        assertThat(project.read("target/etl/a-rejects.csv")).contains("Page 2");
        project.write("a.csv", "a,b\n1,2\nPage 2\nx,4\n").run().fails();
    }

    @Test
    void takesAnEncodingOnlyForFilesThatNeedIt() {
        project.write("a.csv", "k,a\n1,é\n").write("b.csv", "k,b\n1,é\n".getBytes(StandardCharsets.ISO_8859_1));
        init("k", "windows-1252", Login.NONE, "a.csv", "b.csv").succeeds();
        assertThat(output()).isEqualTo("k,a,b\n1,é,é\n");
    }

    @Test
    void joinsOnKeysThatAgreeAndRenamesClashes() {
        project.write("a.csv", "Dept No,Name,b_Name\n2,Ann,x\n1,Bo,y\n3,Cy,z\n")
                .write("b.csv", "dept no,Name\n1,Sales\n2,IT\nX9,Other\n");
        init("Dept No", "a.csv", "b.csv").succeeds("both are read as text");
        assertThat(output()).isEqualTo("Dept No,Name,b_Name,b_Name_2\n1,Bo,y,Sales\n2,Ann,x,IT\n3,Cy,z,\n");
    }

    @Test
    void warnsOfKeysThatWouldMultiplyOrMissRows() {
        project.write("a.csv", "rows,n,a\nx,1,1\nx,1,2\ny ,1,3\n")
                .write("b.csv", "rows,n,b\nx,1,1\nx,2,2\ny,1,3\ny,1,4\n,1,5\n,1,6\nEnd\n");

        Result result = init("rows, n", "a.csv", "b.csv")
                .succeeds(
                        "b: It repeats 1 key, such as \"y\", \"1\"",
                        "a: It has 1 key with space at an end, such as \"y \", \"1\"");

        assertThat(result.log()).doesNotContain("a: It repeats", "b: It has");
        assertThat(written()).contains("unique=\"right\"", "trim=\"true\"");
        assertThat(output()).hasLineCount(4);
    }

    @Test
    void passesOverAFileInTheProjectsOwnOutputFolder() {
        project.write("src/etl/project.xml", "<project><parameter name='out' default='reports'/></project>")
                .write("a.csv", "a,b\n1,2\n")
                .write("reports/p-out.csv", "kept");

        init(null, "a.csv").succeeds();
        project.run().succeeds();

        assertThat(project.read("reports/p-out.csv")).isEqualTo("kept");
        assertThat(project.read("reports/p-out_2.csv")).isEqualTo("a,b\n1,2\n");
    }

    @Test
    void refusesWhatItCannotDoAndWritesNothing() {
        project.write("a.csv", "Id,x\n1,2\n").write("empty.csv", "");
        init("Idd", "a.csv", "a.csv").isInvalid("Did you mean \"Id\"");
        init("Id", "a.csv").isInvalid("two sources");
        init(null, "table:T").isInvalid("--url");
        init(null, "missing.csv").fails("missing.csv");
        init(null, "empty.csv").fails("nothing here");
        assertThat(project.list("src")).isEmpty();
    }

    @Test
    void replacesNeitherAPackageNorItsInput() {
        project.write("data/p-out.csv", "a,b\n1,2\n");
        init(null, "data/p-out.csv").succeeds();
        String first = written();
        init(null, "data/p-out.csv").isInvalid("already there");
        assertThat(written()).isEqualTo(first);
        project.with(request -> request.parameters(Map.of("out", "data"))).run().succeeds();
        assertThat(project.list("data")).containsExactly("p-out.csv", "p-out_2.csv");
    }

    @Test
    void readsASheetUnderItsTitleWithTheZerosThatItDisplays() throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook();
                OutputStream file = Files.newOutputStream(project.folder().resolve("a.xlsx"))) {
            CellStyle code = book.createCellStyle();
            code.setDataFormat(book.createDataFormat().getFormat("00000"));
            CellStyle day = book.createCellStyle();
            day.setDataFormat(book.createDataFormat().getFormat("dd/mm/yyyy"));
            book.createSheet("Notes");
            Sheet sheet = book.createSheet("Shops");
            sheet.createRow(0).createCell(1).setCellValue("Our shops");
            Row header = sheet.createRow(2);
            List<String> names = List.of("Zip", "Rent", "Opened", "Rent");
            IntStream.range(0, 4)
                    .forEach(column -> header.createCell(column + 1).setCellValue(names.get(column)));
            for (int number = 1; number <= 2; number++) {
                Row row = sheet.createRow(2 + number);
                row.createCell(1).setCellValue(42 * number);
                row.getCell(1).setCellStyle(code);
                row.createCell(2).setCellValue(1.25 * number);
                row.createCell(3).setCellValue(LocalDate.of(2024, 3, number));
                row.getCell(3).setCellStyle(day);
                row.createCell(4).setCellValue(number);
            }
            book.write(file);
        }
        init(null, "a.xlsx#Shops").succeeds();
        assertThat(output()).isEqualTo("Zip,Rent,Opened,Rent_2\n00042,1.25,2024-03-01,1\n00084,2.50,2024-03-02,2\n");
    }

    @Test
    void joinsATableAndKeepsItsPasswordOutOfThePackage() throws SQLException {
        execute(
                "jdbc:h2:" + project.folder().resolve("hr"),
                "create table Dept(No int, Town varchar(9)); insert into Dept values (1, 'Oslo')");
        project.write("a.csv", "Name,Dept\nAnn,1\n").with(request -> request.environment(Map.of("PW", "s3cret-word")));
        Result refused =
                init(null, null, new Login("jdbc:h2:./hr;PASSWORD=s3cret-word", "ann", null, null), "table:Dept");
        assertThat(refused.isInvalid("--password-env").log()).doesNotContain("s3cret");
        init("Dept = No", null, new Login("jdbc:h2:./hr", "ann", "PW", null), "a.csv", "table:Dept")
                .succeeds();
        assertThat(written()).contains("${env.PW}", "string(9)").doesNotContain("s3cret");
        assertThat(output()).isEqualTo("Name,Dept,NO,TOWN\nAnn,1,1,Oslo\n");
    }

    @Test
    void usesTheProjectsConnectionAndDistrustsSqlitesTypes() throws SQLException {
        execute(
                "jdbc:sqlite:" + project.folder().resolve("a.db"),
                "create table t(a integer, b integer); insert into t values (1, 2), ('n/a', 3)");
        project.write(
                "src/etl/project.xml",
                "<project><parameter name='out' default='target/etl'/><jdbc-connection name='shop' url='jdbc:sqlite:a.db'/></project>");
        init(null, "table:t@shop").succeeds();
        assertThat(written()).contains("name=\"b\" type=\"int64\"").doesNotContain("<parameter", "<jdbc-connection");
        assertThat(output()).isEqualTo("a,b\n1,2\nn/a,3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b   | Title~B,a,c~3,4,5 | a2.csv also has "c"
            a,b,b | b,a,b~3,4,5       | a2.csv differs from the first
            a,b   | Title~B,a~3,4     |
            a,b,b | a,b,b~3,4,5       |
            """)
    void aLaterFileWithOtherColumnsIsPointedOut(String header, String later, String remark) {
        project.write("a1.csv", header + "\n" + header.replaceAll("\\w", "1"))
                .write("a2.csv", later.replace('~', '\n'));
        init(null, "a*.csv").succeeds();
        if (remark == null) {
            assertThat(written()).doesNotContain("a2.csv");
        } else {
            assertThat(written()).contains(remark);
        }
    }

    @Test
    void aLaterWorkbookWithMoreColumnsIsPointedOut() {
        project.write("a1.xlsx", Book.of("a", "1").bytes())
                .write("a2.xlsx", Book.of("a,c", "1,2").bytes());
        init(null, "a*.xlsx").succeeds();
        assertThat(written()).contains("a2.xlsx also has \"c\"");
    }
}
