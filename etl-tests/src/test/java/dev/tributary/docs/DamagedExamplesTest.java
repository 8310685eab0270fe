package dev.tributary.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Damages the manual's packages and their data at random. Damage that is sure to be wrong must be refused at its line.
 * Whatever else fails must say why in a user's words, and change no file.
 */
@Tag("slow")
class DamagedExamplesTest {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)^```\\w* *(file=|run|fails|validate|invalid)([^\\n]*)\\n(.*?)^```$");
    private static final Pattern TABLE =
            Pattern.compile("### ([\\w -]+)\n\n(?:.+\n\n)?(\\| Attribute.*\n(?:\\|.*\n)+)");
    private static final Pattern FIRST_ATTRIBUTE = Pattern.compile("<[\\w-]+ (?!xmlns)([\\w-]{4,})(?==\")");
    private static final Pattern TASK = Pattern.compile("<(dataflow|\\w+-file|foreach-row)\\b");
    /** These are only validated, since they could reach beyond the test's folder, or never end. */
    private static final Pattern NOT_TO_RUN =
            Pattern.compile("<(exec|odata|smtp|send-mail|while|script)|retries|jdbc:(?!h2:(\\./|mem:))");
    /** These say where files and servers are. */
    private static final Set<String> KEPT = Set.of("path", "url", "to", "file", "directory");

    private static final List<Example> EXAMPLES = new ArrayList<>();
    /** For each element, its attributes and the values that the manual quotes for each. */
    private static final Map<String, Map<String, List<String>>> ATTRIBUTES = new TreeMap<>();

    private record Example(String xml, Map<String, String> files) {}

    @BeforeAll
    static void readTheManual() throws IOException {
        for (Path page : Manual.pages()) {
            String text = Files.readString(page);
            Map<String, String> files = new TreeMap<>();
            BLOCK.matcher(text).results().forEach(block -> {
                if (block.group(1).equals("file=")) {
                    files.put(block.group(2), block.group(3));
                } else {
                    EXAMPLES.add(
                            new Example(block.group(3).replaceAll(" xsi:\\w+=\"[^\"]*\"", ""), new TreeMap<>(files)));
                }
            });
            TABLE.matcher(text)
                    .results()
                    .forEach(table -> table.group(2).lines().skip(2).forEach(row -> {
                        List<String> quoted = Pattern.compile("`([^`]*)`")
                                .matcher(row)
                                .results()
                                .map(found -> found.group(1))
                                .toList();
                        ATTRIBUTES
                                .computeIfAbsent(table.group(1).replaceFirst(".* ", ""), name -> new TreeMap<>())
                                .put(quoted.get(0), quoted);
                    }));
        }
    }

    @Test
    void damagedElements() {
        Fuzz.run(1200, (dice, project) -> {
            Example example = dice.pick(EXAMPLES);
            Document document = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(example.xml.getBytes(UTF_8)));
            StringBuilder changes = new StringBuilder();
            for (int count = 1 + dice.size(2); count > 0; count--) {
                changes.append(damage(document, dice)).append('\n');
            }
            StringWriter xml = new StringWriter();
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(document), new StreamResult(xml));
            example.files.forEach(project::write);
            String name = "src/etl/example.xml";
            project.write(name, xml.toString());
            if (NOT_TO_RUN.matcher(xml + " " + example.files).find()) {
                Fuzz.isClear(project.validate(name), changes.toString());
            } else {
                runWhollyOrNotAtAll(project, name, changes.toString());
            }
        });
    }

    @Test
    void aMisspeltAttributeIsRefusedAtItsElementWithTheRightName() {
        Fuzz.run(300, (dice, project) -> {
            Example example = dice.pick(EXAMPLES);
            MatchResult attribute =
                    dice.pick(FIRST_ATTRIBUTE.matcher(example.xml).results().toList());
            String head = example.xml.substring(0, attribute.end());
            example.files.forEach(project::write);
            project.write("a.xml", head + "x" + example.xml.substring(attribute.end()))
                    .validate("a.xml")
                    .isInvalid(
                            "a.xml:[" + head.lines().count() + ",",
                            attribute.group(1) + "x",
                            "Did you mean \"" + attribute.group(1) + "\"");
        });
    }

    @Test
    void damagedText() {
        Fuzz.run(300, (dice, project) -> {
            byte[] xml = Damage.toFile(dice.pick(EXAMPLES).xml, dice);
            Result result = Fuzz.isClear(project.write("a.xml", xml).validate("a.xml"), new String(xml, UTF_8));
            if (!isWellFormed(xml)) {
                result.isInvalid("a.xml");
            }
        });
    }

    @Test
    void damagedData() {
        List<Example> readers = EXAMPLES.stream()
                .filter(example -> !NOT_TO_RUN.matcher(example.toString()).find() && !example.xml.contains("jdbc:"))
                .filter(example -> !dataOf(example).isEmpty())
                .toList();
        Fuzz.run(300, (dice, project) -> {
            Example example = dice.pick(readers);
            example.files.forEach(project::write);
            String file = dice.pick(dataOf(example));
            byte[] data = Damage.toFile(example.files.get(file), dice);
            project.write(file, data).write("src/etl/a.xml", example.xml);
            runWhollyOrNotAtAll(project, "src/etl/a.xml", file + "\n" + new String(data, UTF_8));
        });
    }

    /** A package that is invalid, or whose only task fails, leaves the same files as it found. */
    private static void runWhollyOrNotAtAll(Project project, String name, String input) {
        List<Path> before = Manual.files(project.folder(), "csv");
        Status status = Fuzz.isClear(project.run(name), input).status();
        boolean hasOneTask = TASK.matcher(project.read(name)).results().count() == 1;
        if (status == Status.INVALID || (status == Status.FAILED && hasOneTask)) {
            assertThat(Manual.files(project.folder(), "csv")).as(input).isEqualTo(before);
        }
    }

    /** In the opinion of the JDK's parser, which is not the one that reads packages. */
    private static boolean isWellFormed(byte[] xml) throws ParserConfigurationException {
        try {
            SAXParserFactory.newDefaultInstance()
                    .newSAXParser()
                    .parse(new ByteArrayInputStream(xml), new DefaultHandler() {
                        @Override
                        public InputSource resolveEntity(String publicId, String systemId) throws SAXException {
                            throw new SAXException("A package may not name " + systemId);
                        }
                    });
            return true;
        } catch (SAXException | IOException malformed) {
            return false;
        }
    }

    private static List<String> dataOf(Example example) {
        return example.files.keySet().stream()
                .filter(file -> !file.startsWith("src/") && example.xml.contains(file))
                .toList();
    }

    /** Returns what it did. */
    private static String damage(Document document, Dice dice) {
        NodeList all = document.getElementsByTagName("*");
        Element element = (Element) all.item(dice.nextInt(all.getLength()));
        Element other = (Element) all.item(dice.nextInt(all.getLength()));
        String tag = element.getTagName();
        int choice = dice.nextInt(12);
        if (choice < 3 && element.getParentNode() instanceof Element parent) {
            if (choice == 0) {
                parent.removeChild(element);
            } else {
                (choice == 1 ? parent : other).appendChild(element.cloneNode(true));
            }
            return choice == 0 ? "no " + tag : "another " + tag + " in " + (choice == 1 ? parent : other).getTagName();
        }
        if (element.getElementsByTagName("*").getLength() == 0
                && !element.getTextContent().isBlank()
                && dice.nextBoolean()) {
            element.setTextContent(Damage.to(element.getTextContent(), dice));
            return tag + " has " + element.getTextContent();
        }
        Map<String, List<String>> known = new TreeMap<>(ATTRIBUTES.getOrDefault(tag, ATTRIBUTES.get("column")));
        List<String> present = IntStream.range(0, element.getAttributes().getLength())
                .mapToObj(at -> element.getAttributes().item(at).getNodeName())
                .toList();
        String name = dice.pick(present.isEmpty() || dice.nextBoolean() ? List.copyOf(known.keySet()) : present);
        // A parameter may be part of a path.
        if (KEPT.contains(name)
                || tag.endsWith("-file")
                || (tag.matches("parameter|variable") && name.matches("default|value"))
                || dice.oneIn(10)) {
            element.removeAttribute(name);
            return tag + " has no " + name;
        }
        String likely = dice.pick(
                dice.oneIn(4) && other.hasAttribute("name")
                        ? List.of(other.getAttribute("name"))
                        : known.getOrDefault(name, Damage.VALUES));
        element.setAttribute(
                name,
                switch (dice.nextInt(4)) {
                    case 0 -> dice.pick(Damage.VALUES);
                    case 1 -> Damage.to(element.hasAttribute(name) ? element.getAttribute(name) : likely, dice);
                    default -> dice.oneIn(4) ? dice.pick("true", "false") : likely;
                });
        return tag + " has " + name + "=" + element.getAttribute(name);
    }
}
