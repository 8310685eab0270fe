package dev.tributary;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.mail.Mailbox;
import dev.tributary.testing.Awkward;
import dev.tributary.testing.Project;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Text that would mean something to a program, a mail reader, a browser or a spreadsheet reaches each as text. */
@Tag("slow")
class AwkwardTextTest {
    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Project given(String text) {
        return new Project(project.folder()).with(request -> request.parameters(Map.of("p", text)));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void inTheArgumentsAndEnvironmentOfAProgram() {
        for (String text : Awkward.ALL) {
            given(text).runPackage("""
                    <parameter name="p"/>
                    <exec program="sh">
                      <arg value="-c"/><arg value='printf "%s|" "$#" "$1" "$P" > got'/><arg value="sh"/><arg value="${p}"/>
                      <env name="P" value="${p}"/>
                    </exec>""").succeeds();
            assertThat(project.read("got")).isEqualTo("1|" + text + "|" + text + "|");
        }
        assertThat(project.list(".")).containsExactly("got", "package.xml");
    }

    @Test
    void inMail() throws Exception {
        try (Mailbox mailbox = new Mailbox()) {
            for (String text : Stream.concat(Awkward.ALL.stream(), Stream.of("x".repeat(2000)))
                    .toList()) {
                String file = "a" + text.replaceAll("[/\\\\*?\r\n\t]|\\P{ASCII}|(?<=.{99}).+", "") + ".txt";
                given(text)
                        .write("files/" + file, "1")
                        .runPackage(
                                "<parameter name='p'/>" + mailbox.connection()
                                        + "<send-mail connection='mail' from='a@example.com' to='b@example.com' subject='${p}' attach='files/*'>(${p})</send-mail>")
                        .succeeds();
                Files.delete(project.folder().resolve("files/" + file));
                MimeMessage mail = mailbox.takeOnly();
                Multipart parts = (Multipart) mail.getContent();
                assertThat(mail.getSubject())
                        .isEqualTo(text.replaceAll("[\r\n\t]+", " ").strip());
                assertThat(Mailbox.textOf(mail).lines()).allMatch(line -> line.length() <= 998);
                assertThat(mail.getAllRecipients()).hasSize(1);
                assertThat(((String) parts.getBodyPart(0).getContent()).lines())
                        .isEqualTo(("(" + text + ")").lines().toList());
                assertThat(parts.getBodyPart(1).getFileName()).isEqualTo(file);
            }
        }
    }

    @Test
    void inAWorkbook() throws IOException {
        String line = Awkward.ALL.stream().map(Awkward::inCsv).collect(joining(",", "", "\n"));
        project.write("a.csv", "first " + line + line)
                .runFlow(
                        "<csv-source path='a.csv'/><excel-destination path='a.xlsx' sheet='&lt;a b=\"&amp;\">_x0041_'/>")
                .succeeds();
        try (XSSFWorkbook workbook =
                new XSSFWorkbook(Files.newInputStream(project.folder().resolve("a.xlsx")))) {
            Sheet sheet = workbook.getSheetAt(0);
            assertThat(sheet.getRow(0))
                    .map(Cell::getStringCellValue)
                    .containsAll(Awkward.ONE_LINE.subList(1, Awkward.ONE_LINE.size()));
            assertThat(sheet.getRow(1))
                    .allMatch(cell -> cell.getCellType() == CellType.STRING)
                    .map(Cell::getStringCellValue)
                    .isEqualTo(Awkward.ALL);
        }
        project.runFlow(
                        "<excel-source path='a.xlsx' sheet='&lt;a b=\"&amp;\">_x0041_' header='false' skip='1'/><csv-destination path='b.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("b.csv")).isEqualTo(line);
    }

    /** With the text in every place that the report shows, the page has the very tags and attributes that it has with a plain word. */
    @Test
    void inTheReport() {
        List<String> plain = markupWith("plain");
        assertThat(plain).contains("<svg");
        for (String text : List.of(
                "<i onload=x>&amp;</script></title></style>]]><!--", "\" onload=\"x", "' onload='x", "{{#j}}{{{j}}}")) {
            assertThat(markupWith(text)).as(text).isEqualTo(plain);
        }
    }

    private List<String> markupWith(String text) {
        String name = Awkward.inXml(text);
        String file = text.replace("/", "");
        given(text)
                .with(request -> request.report(Path.of("report")))
                .write("a.csv", "a\n" + Awkward.inCsv(text) + "\n")
                .write("src/etl/" + file + ".xml", """
                        <package description="@"><parameter name="p" description="@"/>
                          <sequence name="@ 1" description="@" when='@p != "" or @p == @p'>
                            <fail name="@ 2" message="${p}" on-error="handled"/>
                            <dataflow name="@ 3">
                              <csv-source name="@ 4" path="a.csv" description="@"><column name="@" from="a" description="@"/></csv-source>
                              <sort name="@ 5" by="[LIST]"/>
                              <derive name="@ 6"><column name="@ 7" type="int32">[LIST]</column></derive>
                              <csv-destination path="out/${p}.csv"/>
                            </dataflow>
                          </sequence>
                        </package>""".replaceAll("@(?!p)", name)
                        .replace("LIST", Awkward.inXml(text.replace("]", "]]"))))
                .run("src/etl/" + file + ".xml")
                .fails("is not an int32");
        String page = project.read("report/index.html").replaceAll("(?s)<(script|style)>.*?</\\1>", "");
        assertThat(JsonMapper.shared().readTree(project.read("report/run.json")).findValuesAsString("name"))
                .contains(text + " 3");
        return Pattern.compile("<[^>]*>")
                .matcher(page)
                .results()
                .flatMap(tag ->
                        Stream.of(tag.group().replaceAll("=\"[^\"]*\"", "").split("[\\s>]+")))
                .distinct()
                .sorted()
                .toList();
    }
}
