package dev.tributary.tools.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.element.Catalog;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.catalog.Extensions;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.SAXException;

class PackageSchemaTest {
    private static final Catalog BUILT_IN =
            Extensions.catalog(PackageSchemaTest.class.getClassLoader(), new Problems());
    private static final Pattern EXAMPLE = Pattern.compile(
            "^```xml (?:run|validate|fails|passes|differs|file=\\S+)[^\\n]*\\n(.*?)^```$",
            Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern ROOT =
            Pattern.compile("(?s)\\s*(<\\?.*?\\?>\\s*)?(<!--.*?-->\\s*)*<(package|project|test)[\\s>].*");
    private static Schema namespaced;
    private static Schema bare;

    @BeforeAll
    static void compile() throws SAXException {
        namespaced = compile(PackageSchema.of(BUILT_IN, true));
        bare = compile(PackageSchema.of(BUILT_IN, false));
    }

    private static Schema compile(String xsd) throws SAXException {
        return SchemaFactory.newDefaultInstance().newSchema(new StreamSource(new StringReader(xsd)));
    }

    private static String complaint(Schema schema, String xml) throws IOException {
        try {
            schema.newValidator().validate(new StreamSource(new StringReader(xml)));
            return "";
        } catch (SAXException refused) {
            return refused.getMessage();
        }
    }

    private static List<Path> filesIn(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(file ->
                            file.toString().endsWith(ending) && !file.toString().contains("invalid"))
                    .toList();
        }
    }

    @Test
    void acceptsEveryValidPackageOfTheProjectAndNoneWithAMisspeltAttribute() throws IOException {
        List<String> documents = new ArrayList<>();
        for (String folder : List.of("../etl-core/src/test/resources/cases", "../examples/src")) {
            for (Path file : filesIn(folder, ".xml")) {
                documents.add(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        for (Path page : Stream.concat(filesIn("../docs", ".md").stream(), Stream.of(Path.of("../README.md")))
                .toList()) {
            EXAMPLE.matcher(Files.readString(page)).results().forEach(block -> documents.add(block.group(1)));
        }
        List<String> packages =
                documents.stream().filter(ROOT.asMatchPredicate()).toList();
        assertThat(packages).hasSizeGreaterThan(50);
        for (String xml : packages) {
            Schema schema = xml.contains(PackageFinder.NAMESPACE) ? namespaced : bare;
            assertThat(complaint(schema, xml)).as(xml).isEmpty();
            String misspelt = xml.replaceAll("(?s)<!--.*?-->", "").replaceFirst(" (path|name)=\"", " $1x=\"");
            assertThat(complaint(schema, misspelt).isEmpty()).as(misspelt).isEqualTo(!misspelt.contains("x=\""));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<dataflow retries='${n}' on-error='${how}'><csv-source path='a' header='${h}' skip='1${n}'/></dataflow>",
                "<dataflow><csv-source path='a' header=' TRUE ' on-error='Redirect'><description>x</description></csv-source></dataflow>",
                "<dataflow><derive><column name='a' type='decimal(9, 2)'>1</column></derive></dataflow>",
                "<script class='A' timeout='1s'/>",
                "<parameter name='a' default='1'/><run-package package='b'><parameter name='a' value='1'/></run-package>"
            })
    void accepts(String children) throws IOException {
        assertThat(complaint(bare, "<package>" + children + "</package>")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<dataflow><csv-source path='a' header='yes'/></dataflow>",
                "<dataflow><csv-source path='a' skip='-1'/></dataflow>",
                "<dataflow><csv-source/></dataflow>",
                "<dataflow><merge-join left='a' right='b' type='${kind}'/></dataflow>",
                "<dataflow><csv-source path='a'><column name='a' width='1'/></csv-source></dataflow>",
                "<dataflow><script class='A' timeout='1s'/></dataflow>",
                "<parameter name='a' value='1'/>",
                "<sort by='a'/>"
            })
    void refuses(String children) throws IOException {
        assertThat(complaint(bare, "<package>" + children + "</package>")).isNotEmpty();
    }

    @Element("chime")
    public record Chime(
            @Doc("How often it rings, e.g. < 3 & > 1.") int times) implements Task {
        @Override
        public Action bind(Binder binder) {
            return session -> session.log().info("ding".repeat(times));
        }
    }

    @Test
    void describesTheElementsOfAnExtension() throws Exception {
        String xsd = PackageSchema.of(new Catalog(List.of()).plus(List.of(Chime.class)), false);
        assertThat(xsd).contains("How often it rings", "<xs:enumeration value=\"handled\"/>");
        assertThat(complaint(compile(xsd), "<package><chime times='2' retries='1'/></package>"))
                .isEmpty();
        assertThat(complaint(bare, "<package><chime times='2'/></package>")).contains("chime");
    }
}
