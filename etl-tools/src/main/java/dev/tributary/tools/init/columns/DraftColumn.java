package dev.tributary.tools.init.columns;

import dev.tributary.data.Type;
import dev.tributary.xml.Tag;
import org.jspecify.annotations.Nullable;

/** A column to declare. {@code from} is its name at the source, if that differs. */
public record DraftColumn(
        String name,
        @Nullable String from,
        Type type,
        @Nullable String format,
        @Nullable String comment) {
    /** Text, until more is known. */
    public DraftColumn(String name, @Nullable String from) {
        this(name, from, Type.STRING, null, null);
    }

    /** A column's name can hold no variable, and should be easy to type. */
    public static String tidy(String name) {
        return name.replace("${", "{")
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\p{Cc}\\s\\h]+", " ")
                .strip();
    }

    public DraftColumn as(Type chosen, @Nullable String why) {
        return new DraftColumn(name, from, chosen, format, why);
    }

    public Tag toTag() {
        return Tag.column(name)
                .setLiteral("from", from)
                .set("type", type, Type.STRING)
                .set("format", format)
                .remark(comment);
    }
}
