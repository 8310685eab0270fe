package dev.tributary.xml;

import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** An element that is being written. One with no name is a comment. */
public final class Tag {
    private static final int LINE = 110;
    private static final int SHORTEST_LINE = 40;

    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Tag> children = new ArrayList<>();
    private final List<Tag> remarks = new ArrayList<>();
    private String text = "";
    private boolean isProse;
    private boolean apart;

    public Tag(String name) {
        this.name = name;
    }

    public static Tag comment(String words) {
        return new Tag("").text(words);
    }

    public static Tag column(String name) {
        return new Tag("column").set("name", name);
    }

    /** Text for an attribute, in which nothing is to be expanded. */
    public static String literal(String text) {
        return text.replace("${", "$${");
    }

    public String kind() {
        return name;
    }

    public boolean isComment() {
        return name.isEmpty();
    }

    /** Empty if it has no such attribute. */
    public String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    /** A null value leaves the attribute out. */
    public Tag set(String attribute, @Nullable Object value) {
        attributes.compute(attribute, (key, earlier) -> value == null ? null : value.toString());
        return this;
    }

    /** Leaves the attribute out if it has its default. */
    public Tag set(String attribute, Object value, Object usual) {
        return set(attribute, value.toString().equals(usual.toString()) ? null : value);
    }

    /** For a value that must not be searched for variables. */
    public Tag setLiteral(String attribute, @Nullable String value) {
        return set(attribute, value == null ? null : literal(value));
    }

    /** Puts the attribute before the others, or leaves it out if it is empty. */
    public Tag lead(String attribute, String value) {
        attributes.remove(attribute);
        Map<String, String> others = new LinkedHashMap<>(attributes);
        attributes.clear();
        set(attribute, value, "").attributes.putAll(others);
        return this;
    }

    public Tag add(Tag child) {
        return addAll(List.of(child));
    }

    public Tag addAll(Collection<Tag> more) {
        children.addAll(more);
        return this;
    }

    /** The list itself, which may be changed. */
    public List<Tag> children() {
        return children;
    }

    public String text() {
        return text;
    }

    public Tag text(String content) {
        text = content.replace("\r\n", "\n").strip();
        return this;
    }

    /** Text whose spaces and line ends do not matter, and which is wrapped. */
    public Tag prose(String words) {
        isProse = true;
        return text(words);
    }

    /** Puts a comment above it, unless that is null. */
    public Tag remark(@Nullable String words) {
        if (words != null) {
            remarks.add(comment(words));
        }
        return this;
    }

    /** Puts an empty line between it and the element before. */
    public Tag apart() {
        apart = true;
        return this;
    }

    /** This element and all within it. */
    public Stream<Tag> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Tag::tree));
    }

    /** Its own text and the values of its attributes. */
    public Stream<String> values() {
        return Stream.concat(Stream.of(text), attributes.values().stream());
    }

    /** As if it had been read from {@code position}. */
    public XmlElement toElement(Position position) {
        List<XmlElement> read = children.stream()
                .filter(child -> !child.isComment())
                .map(child -> child.toElement(position))
                .toList();
        return new XmlElement(name, "", position, new LinkedHashMap<>(attributes), read, text);
    }

    /** A whole document, to be saved as UTF-8. */
    public String toXml() {
        StringBuilder xml = new StringBuilder();
        write("", xml);
        return xml.toString();
    }

    private void write(String indent, StringBuilder xml) {
        remarks.forEach(remark -> remark.write(indent, xml));
        if (isComment()) {
            xml.append(indent + "<!-- " + wrapped(text.replaceAll("-(?=-)", "- "), indent, "     ") + " -->\n");
            return;
        }
        xml.append(indent).append('<').append(name);
        int afterName = xml.length();
        attributes.forEach((attribute, value) -> {
            String pair = " " + attribute + "=" + quoted(value);
            if (xml.length() > afterName && xml.length() - xml.lastIndexOf("\n") + pair.length() > LINE) {
                xml.append('\n').append(indent).append(" ".repeat(name.length() + 1));
            }
            xml.append(pair);
        });
        if (children.isEmpty()) {
            xml.append(text.isEmpty() ? "/>\n" : ">" + body(indent) + "</" + name + ">\n");
            return;
        }
        xml.append(">\n");
        for (int index = 0; index < children.size(); index++) {
            xml.append(index > 0 && children.get(index).apart ? "\n" : "");
            children.get(index).write(indent + "  ", xml);
        }
        xml.append(indent).append("</").append(name).append(">\n");
    }

    /** Lines keep their own indentation, since they may be within a literal. */
    private String body(String indent) {
        if (isProse) {
            return "\n" + indent + "  " + wrapped(escaped(text), indent, "  ") + "\n" + indent;
        }
        boolean readsBetterRaw = text.contains("<") && !text.contains("]]>") && !text.contains("\r");
        String written = readsBetterRaw ? "<![CDATA[" + text + "]]>" : escaped(text);
        return text.contains("\n") ? "\n" + written + "\n" + indent : written;
    }

    private static String wrapped(String words, String indent, String hanging) {
        String plain = words.replaceAll("[\\p{Cc}\\p{Cn}\\p{Cs}]+", " ");
        return WordUtils.wrap(plain, Math.max(SHORTEST_LINE, LINE - indent.length()), "\n" + indent + hanging, false);
    }

    private static String quoted(String value) {
        String safe = escaped(value).replace("\n", "&#10;").replace("\t", "&#9;");
        return safe.contains("\"") && !safe.contains("'") ? "'" + safe + "'" : '"' + safe.replace("\"", "&quot;") + '"';
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("]]>", "]]&gt;")
                .replace("\r", "&#13;");
    }
}
