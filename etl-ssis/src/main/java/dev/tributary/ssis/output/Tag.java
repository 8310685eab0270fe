package dev.tributary.ssis.output;

import dev.tributary.ssis.dtsx.Unconvertible;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An element of a package while the importer still rearranges it. One with no name is a comment. */
public final class Tag {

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
        return finished(true).toXml();
    }

    private dev.tributary.spec.Tag finished(boolean isRoot) {
        if (kind.isEmpty()) {
            return dev.tributary.spec.Tag.remark(text);
        }
        var element = new dev.tributary.spec.Tag(kind);
        attributes.forEach(element::with);
        Tag before = null;
        for (Tag child : children) {
            boolean standsApart = before != null
                    && !before.kind.isEmpty()
                    && !kind.equals("dataflow")
                    && (!child.children.isEmpty()
                            || !before.children.isEmpty()
                            || (isRoot && !before.kind.equals(child.kind)));
            element.add(standsApart ? child.finished(false).apart() : child.finished(false));
            before = child;
        }
        return kind.equals("unsupported") ? element.prose(text) : element.text(text);
    }

    private static String writable(String text) {
        if (text.chars().anyMatch(letter -> letter < ' ' && "\t\r\n".indexOf(letter) < 0)) {
            throw new Unconvertible(
                    "It has a control character that XML cannot hold. Use another in the file and the package.");
        }
        return text;
    }
}
