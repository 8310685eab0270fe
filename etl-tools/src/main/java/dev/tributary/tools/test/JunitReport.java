package dev.tributary.tools.test;

import dev.tributary.runtime.commit.WholeFiles;
import dev.tributary.tools.test.TestResult.Ending;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes results in the XML of Ant and Surefire, which CI servers read. */
public final class JunitReport {
    private static final String SUITE = "etl";

    private JunitReport() {}

    public static void write(List<TestResult> results, Path file) {
        try {
            WholeFiles.write(file, xmlOf(results));
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static String xmlOf(List<TestResult> results) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", SUITE);
        xml.writeAttribute("tests", Integer.toString(results.size()));
        xml.writeAttribute("failures", count(results, Ending.FAILED));
        xml.writeAttribute("errors", count(results, Ending.INVALID));
        xml.writeAttribute("skipped", "0");
        xml.writeAttribute(
                "time", seconds(results.stream().map(TestResult::took).reduce(Duration.ZERO, Duration::plus)));
        for (TestResult result : results) {
            xml.writeCharacters("\n");
            writeCase(result, xml);
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.close();
        return text + "\n";
    }

    private static void writeCase(TestResult result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute("classname", SUITE);
        xml.writeAttribute("file", legal(result.file()));
        xml.writeAttribute("time", seconds(result.took()));
        if (result.ending() != Ending.PASSED) {
            xml.writeStartElement(result.ending() == Ending.FAILED ? "failure" : "error");
            xml.writeAttribute("message", legal(result.reasons().get(0)));
            xml.writeAttribute("type", result.ending() == Ending.FAILED ? "mismatch" : "invalid");
            xml.writeCharacters(legal(String.join("\n", result.reasons())));
            xml.writeEndElement();
        }
        xml.writeStartElement("system-out");
        xml.writeCharacters(legal(String.join("\n", result.log())));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String count(List<TestResult> results, Ending ending) {
        return Long.toString(
                results.stream().filter(result -> result.ending() == ending).count());
    }

    private static String seconds(Duration took) {
        return BigDecimal.valueOf(took.toMillis(), 3).toPlainString();
    }

    /** XML has no way to write most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]", "\uFFFD");
    }
}
