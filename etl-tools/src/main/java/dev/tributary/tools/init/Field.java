package dev.tributary.tools.init;

import dev.tributary.data.Type;
import dev.tributary.xml.Tag;
import org.jspecify.annotations.Nullable;

/** A column to declare. {@code from} is its name at the source, if that differs. */
record Field(
        String name,
        @Nullable String from,
        Type type,
        @Nullable String format,
        @Nullable String comment) {
    /** Text, until more is known. */
    Field(String name, @Nullable String from) {
        this(name, from, Type.STRING, null, null);
    }

    /** A column's name can hold no variable, and should be easy to type. */
    static String tidy(String name) {
        return name.replace("${", "{")
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\p{Cc}\\s\\h]+", " ")
                .strip();
    }

    Field as(Type chosen, @Nullable String why) {
        return new Field(name, from, chosen, format, why);
    }

    /** Text, as a sheet displays it. */
    Field displayed(String why) {
        return new Field(name, from, Type.STRING, "displayed", why);
    }

    Tag toTag() {
        return new Tag("column")
                .set("name", name)
                .setLiteral("from", from)
                .set("type", type.equals(Type.STRING) ? null : type)
                .set("format", format)
                .remark(comment);
    }
}
