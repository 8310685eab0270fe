package dev.tributary.ssis.dtsx;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.xml.XmlParser;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of an SSIS file, without namespaces. What is absent reads as empty, since SSIS leaves out defaults. */
public final class Dts {
    public static final Dts ABSENT = new Dts("");
    private static final int DEEPEST = 200;

    private final String tag;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Dts> children = new ArrayList<>();
    private String text = "";

    private Dts(String tag) {
        this.tag = tag;
    }

    public static Dts parse(InputStream xml) {
        try {
            XMLStreamReader reader = XmlParser.readersOf(XmlParser.newMapper()).createXMLStreamReader(xml);
            while (!reader.isStartElement()) {
                reader.next();
            }
            return read(reader, 0);
        } catch (XMLStreamException malformed) {
            throw new Unconvertible("it is not well-formed XML: "
                    + XmlParser.reasonOf(malformed).replaceFirst("\\.$", "") + ". Save it again from Visual Studio.");
        }
    }

    private static Dts read(XMLStreamReader reader, int depth) throws XMLStreamException {
        refuseIf(depth > DEEPEST, "its elements nest more than " + DEEPEST + " deep. Check that it is a package.");
        Dts element = new Dts(reader.getLocalName());
        for (int at = 0; at < reader.getAttributeCount(); at++) {
            element.attributes.put(reader.getAttributeLocalName(at), reader.getAttributeValue(at));
        }
        StringBuilder text = new StringBuilder();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                element.children.add(read(reader, depth + 1));
            } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
            }
        }
        element.text = text.toString();
        return element;
    }

    public String tag() {
        return tag;
    }

    public String text() {
        return text;
    }

    public boolean exists() {
        return !tag.isEmpty();
    }

    /** An attribute, or else a property of the same name. */
    public String get(String name) {
        return attributes.containsKey(name) ? attributes.get(name) : property(name).text;
    }

    public String get(String name, String fallback) {
        return get(name).isEmpty() ? fallback : get(name);
    }

    public boolean is(String name) {
        return Set.of("true", "1", "-1").contains(get(name).strip().toLowerCase(Locale.ROOT));
    }

    /** For a flag that is on by default. */
    public boolean isOff(String name) {
        return !get(name).isEmpty() && !is(name);
    }

    public int number(String name) {
        try {
            return Integer.parseInt(get(name, "0").strip());
        } catch (NumberFormatException notOne) {
            throw new Unconvertible("Its " + name + " is not a number. Correct it in SSIS.");
        }
    }

    /** The id that a property holds, which SSIS writes as {@code #{id}}, or empty if it points at nothing. */
    public String link(String name) {
        return get(name)
                .strip()
                .replaceFirst("(?s)^#\\{(.*)}$", "$1")
                .replaceFirst("(?s)^(?:.*\\\\)?(?:0|-1)(?::invalid)?$", "");
    }

    public String name() {
        return get("ObjectName", get("name", get("Name", get("cachedName"))));
    }

    public String id() {
        return get("refId", get("id"));
    }

    public String lineage() {
        return get("lineageId");
    }

    /** The first part of a .NET type's name, without its assembly. */
    public String typeName(String name, String fallback) {
        return get(name, fallback).split(",", 2)[0];
    }

    /** The expressions that set its properties, by the property's name. */
    public Map<String, String> propertyExpressions() {
        Map<String, String> expressions = new LinkedHashMap<>();
        all("PropertyExpression").stream()
                .filter(property -> !property.text.isBlank())
                .forEach(property -> expressions.put(property.name(), property.text));
        return expressions;
    }

    private Dts property(String name) {
        for (Dts child : children) {
            if (child.tag.equals("Property") && name.equals(child.attributes.get("Name"))) {
                return child;
            }
            for (Dts listed : child.tag.equalsIgnoreCase("properties") ? child.children : List.<Dts>of()) {
                if (name.equalsIgnoreCase(listed.attributes.getOrDefault("name", listed.attributes.get("Name")))) {
                    return listed;
                }
            }
        }
        return ABSENT;
    }

    public List<Dts> children() {
        return children;
    }

    public List<Dts> all(String childTag) {
        return children.stream().filter(child -> child.tag.equals(childTag)).toList();
    }

    public Dts child(String childTag) {
        return all(childTag).stream().findFirst().orElse(ABSENT);
    }

    /** The items of a list such as {@code <outputs>}. */
    public List<Dts> items(String listTag) {
        return child(listTag).children;
    }

    /** The settings of a task or a connection. */
    public Dts data() {
        return items("ObjectData").stream().findFirst().orElse(ABSENT);
    }

    /** This element and all within it. */
    public Stream<Dts> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Dts::tree));
    }

    public Dts find(String anyTag) {
        return tree().filter(one -> one.tag.equals(anyTag)).findFirst().orElse(ABSENT);
    }
}
