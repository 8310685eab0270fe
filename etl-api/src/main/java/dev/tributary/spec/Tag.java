package dev.tributary.spec;

import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** An element that is being written. */
public final class Tag {
    private static final int LINE = 110;
    private static final int SHORTEST_LINE = 40;

    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Tag> children = new ArrayList<>();
    private final List<String> comments = new ArrayList<>();
    private String text = "";
    private boolean isProse;
    private boolean apart;

    public Tag(String name) {
        this.name = name;
    }

    /** A comment that belongs to no element. */
    public static Tag remark(String comment) {
        return new Tag("").comment(comment);
    }

    /** A null value leaves the attribute out. */
    public Tag with(String attribute, @Nullable Object value) {
        if (value != null) {
            attributes.put(attribute, value.toString());
        }
        return this;
    }

    /** The same for a value that must not be searched for variables. */
    public Tag withLiteral(String attribute, @Nullable String value) {
        return with(attribute, value == null ? null : value.replace("${", "$${"));
    }

    public Tag add(Tag child) {
        children.add(child);
        return this;
    }

    public Tag text(String content) {
        text = content;
        return this;
    }

    /** Text whose spaces and line ends do not matter, and which is wrapped. */
    public Tag prose(String words) {
        isProse = true;
        return text(words);
    }

    /** Puts a comment above it, unless that is null. */
    public Tag comment(@Nullable String comment) {
        if (comment != null) {
            comments.add(comment);
        }
        return this;
    }

    /** Puts an empty line between it and the element before. */
    public Tag apart() {
        apart = true;
        return this;
    }

    /** As if it had been read from {@code position}. */
    public XmlElement toElement(Position position) {
        List<XmlElement> read =
                children.stream().map(child -> child.toElement(position)).toList();
        return new XmlElement(name, "", position, new LinkedHashMap<>(attributes), read, text);
    }

    /** A whole document, to be saved as UTF-8. */
    public String toXml() {
        StringBuilder xml = new StringBuilder();
        write("", xml);
        return xml.toString();
    }

    private void write(String indent, StringBuilder xml) {
        for (String comment : comments) {
            xml.append(indent).append("<!-- ");
            xml.append(wrapped(comment.replaceAll("-(?=-)", "- "), indent, "     "));
            xml.append(" -->\n");
        }
        if (name.isEmpty()) {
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
