package dev.tributary.component.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Project;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One thread parses a file whole, and several parse it in pieces. Rows, places and failures must be the same. */
@Tag("slow")
class RandomXmlTest {
    private static final List<String> BETWEEN = List.of(
            "",
            "",
            "",
            "\n",
            "\r\n  ",
            "\r",
            " é ",
            "<!-- <line> -->",
            "<!--> ' -->",
            "<?go <line/> \" ?>",
            "<![CDATA[</order>]]]>",
            "<other><line n='0'/></other>",
            "<other a=\"/>\"/>",
            "&lt;");
    private static final List<String> COLUMNS =
            List.of("", "../@id", "../../@made", "../p:who", "/all/@made", "../../day", "../text()");
    private static final List<String> ROWS = List.of(
            "/all/order/line",
            "/all/order/line",
            "/all/order[@id='2']/line",
            "/all/order/line[2]",
            "/all/order[3]/line");

    private Random random = new Random(0);

    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void piecesReadAsTheWholeDoes(int seed, @TempDir Path folder) {
        random = new Random(seed * 7919L);
        String encoding = any(List.of("UTF-8", "UTF-8", "windows-1252", "ISO-8859-1", "UTF-16"));
        String xml = document(encoding);
        boolean damaged = seed % 3 == 0;
        if (damaged) {
            int at = xml.indexOf("<order") + random.nextInt(xml.length() - xml.indexOf("<order"));
            xml = xml.substring(0, at)
                    + any(List.of("", "<", "</order>", "<order>", "'", "&", "</all><all>"))
                    + xml.substring(at + 1);
        }
        String from = any(COLUMNS);
        String flow = """
                <xml-source name='x' path='a.data' rows="%s" allow-empty='true' on-error='redirect'>
                  <column name='n' type='int32'/><column name='note'/>%s
                </xml-source>
                <csv-destination path='out.csv'/><csv-destination input='x.error' path='bad.csv'/>""".formatted(any(ROWS), from.isEmpty() ? "" : "<column name='v' from='" + from + "'/>");
        Project project = new Project(folder).write("a.data", xml.getBytes(Charset.forName(encoding)));
        int batchBytes = 40 << random.nextInt(5);
        int batchRows = 1 << random.nextInt(6);

        String whole = outcome(project, flow, new Limits(1 << 20, 1, folder, batchRows, batchBytes));

        assertThat(outcome(project, flow, new Limits(1 << 20, 3, folder, batchRows, batchBytes)))
                .isEqualTo(whole);
    }

    private static String outcome(Project project, String flow, Limits limits) {
        String log = project.write("out.csv", "")
                .write("bad.csv", "")
                .with(request -> request.limits(limits))
                .runFlow(flow)
                .log();
        assertThat(log).doesNotContain("This is a bug");
        return project.read("out.csv")
                + project.read("bad.csv")
                + log.lines()
                        .filter(line -> line.contains("a.data") || line.contains("warning"))
                        .toList();
    }

    private String document(String encoding) {
        StringBuilder xml = new StringBuilder(encoding.equals("UTF-8") && random.nextBoolean() ? "\uFEFF" : "")
                .append("<?xml version='1.0' encoding='" + encoding + "'?>")
                .append(any(List.of(
                        "",
                        "\n",
                        "<!-- <x> -->\r\n",
                        "<!DOCTYPE all SYSTEM 'a>b'>",
                        "<!DOCTYPE all [<!ELEMENT all ANY>]>")))
                .append("<all\n xmlns:p='urn:p' made='é>'>");
        for (int order = 0; order < 30; order++) {
            xml.append(any(BETWEEN))
                    .append("<order")
                    .append(any(List.of(" ", "\r\n")))
                    .append("id=\"" + order % 3 + "\">");
            for (int lines = random.nextInt(6); lines > 0; lines--) {
                xml.append(any(BETWEEN))
                        .append("<line n='" + (random.nextInt(4) == 0 ? "x\"" : order * 10 + lines) + "'");
                xml.append(random.nextBoolean() ? "/>" : "><note>a" + any(BETWEEN) + "</note></line >");
            }
            xml.append(random.nextBoolean() ? "<p:who>ü" + order + "</p:who>" : "")
                    .append("</order>");
            xml.append(order == 20 ? "<day>7</day>" : "");
        }
        return xml.append("</all>\n").toString();
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
