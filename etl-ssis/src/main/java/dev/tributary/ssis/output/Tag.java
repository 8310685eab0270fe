package dev.tributary.ssis.output;

import dev.tributary.ssis.dtsx.Unconvertible;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An element to be written. One with no name is a comment. */
public final class Tag {
    private static final int WIDTH = 120;

    private final String kind;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Tag> children = new ArrayList<>();
    private String text = "";

    public Tag(String kind) {
        this.kind = kind;
    }

    public static Tag comment(String text) {
        return new Tag("").text(text);
    }

    public static Tag column(String name) {
        return new Tag("column").set("name", name);
    }

    public static Tag assignment(String variable, String expression) {
        return new Tag("set").set("variable", variable).text(expression);
    }

    /** Text for an attribute, in which nothing is to be expanded. */
    public static String literal(String text) {
        return text.replace("${", "$${");
    }

    public String kind() {
        return kind;
    }

    public String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public Tag set(String attribute, Object value) {
        attributes.put(attribute, writable(value.toString()));
        return this;
    }

    /** Leaves the attribute out if it has its default. */
    public Tag set(String attribute, Object value, Object usual) {
        if (value.toString().equals(usual.toString())) {
            attributes.remove(attribute);
            return this;
        }
        return set(attribute, value);
    }

    /** Puts the attribute before the others. */
    public Tag lead(String attribute, String value) {
        attributes.remove(attribute);
        Map<String, String> others = new LinkedHashMap<>(attributes);
        attributes.clear();
        set(attribute, value, "").attributes.putAll(others);
        return this;
    }

    public Tag text(String body) {
        text = writable(body).replace("\r\n", "\n").strip();
        return this;
    }

    public String text() {
        return text;
    }

    public Tag add(Tag child) {
        children.add(child);
        return this;
    }

    public Tag addAll(List<Tag> more) {
        children.addAll(more);
        return this;
    }

    public List<Tag> children() {
        return children;
    }

    /** This element and all within it. */
    public Stream<Tag> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Tag::tree));
    }

    /** Its own text and the values of its attributes. */
    public Stream<String> values() {
        return Stream.concat(Stream.of(text), attributes.values().stream());
    }

    @Override
    public String toString() {
        StringBuilder xml = new StringBuilder();
        write(xml, "");
        return xml.toString();
    }

    private void write(StringBuilder xml, String indent) {
        if (kind.isEmpty()) {
            xml.append(indent)
                    .append("<!-- ")
                    .append(wrap(text.replaceAll("-(?=-)", "- "), indent + "     "))
                    .append(" -->\n");
            return;
        }
        open(xml, indent);
        if (children.isEmpty()) {
            xml.append(text.isEmpty() ? "/>\n" : ">" + body(indent) + "</" + kind + ">\n");
            return;
        }
        xml.append(">\n");
        Tag before = null;
        for (Tag child : children) {
            boolean standsApart = before != null
                    && !before.kind.isEmpty()
                    && !kind.equals("dataflow")
                    && (!child.children.isEmpty()
                            || !before.children.isEmpty()
                            || (indent.isEmpty() && !before.kind.equals(child.kind)));
            xml.append(standsApart ? "\n" : "");
            child.write(xml, indent + "  ");
            before = child;
        }
        xml.append(indent).append("</").append(kind).append(">\n");
    }

    private void open(StringBuilder xml, String indent) {
        int lineStart = xml.length();
        xml.append(indent).append('<').append(kind);
        int first = xml.length();
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            String value = escape(attribute.getValue()).replace("\n", "&#10;").replace("\t", "&#9;");
            String written = " " + attribute.getKey() + "="
                    + (value.contains("\"") && !value.contains("'")
                            ? "'" + value + "'"
                            : '"' + value.replace("\"", "&quot;") + '"');
            if (xml.length() > first && xml.length() - lineStart + written.length() > WIDTH) {
                lineStart = xml.append('\n').length();
                xml.append(indent).append(" ".repeat(kind.length() + 1));
            }
            xml.append(written);
        }
    }

    /** Lines after the first keep their own indentation, since they may be within a literal. */
    private String body(String indent) {
        if (kind.equals("unsupported")) {
            return "\n" + indent + "  " + wrap(escape(text), indent + "  ") + "\n" + indent;
        }
        String written = text.contains("<") && !text.contains("]]>") ? "<![CDATA[" + text + "]]>" : escape(text);
        return text.contains("\n") ? "\n" + written + "\n" + indent : written;
    }

    private static String wrap(String words, String indent) {
        int room = Math.max(40, WIDTH - indent.length());
        return words.replaceAll("\\s+", " ")
                .replaceAll("(.{1," + room + "})(?: |$)", "$1\n")
                .strip()
                .replace("\n", "\n" + indent);
    }

    private static String writable(String text) {
        if (text.chars().anyMatch(letter -> letter < ' ' && "\t\r\n".indexOf(letter) < 0)) {
            throw new Unconvertible(
                    "It has a control character that XML cannot hold. Use another in the file and the package.");
        }
        return text;
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("]]>", "]]&gt;")
                .replace("\r", "&#13;");
    }
}
