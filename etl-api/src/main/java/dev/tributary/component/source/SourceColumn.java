package dev.tributary.component.source;

import dev.tributary.data.Column;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A column that a source promises. A source lists these as its child elements, or makes those that it has {@link #found}. */
@Doc("A column that a source promises.")
@Element("column")
public record SourceColumn(
        Position position,
        @Doc("Its name in the data flow.") @Fixed String name,
        @Doc("Its type.") @Fixed @Default("string") Type type,

        @Doc("Its name at the source, if that differs.") @Nullable
        String from,

        @Doc("How its values are written, such as `dd/MM/yyyy` or `#,##0.00`.") @Nullable
        String format,

        @Doc("Whether NULL is a row error.") @Default("false")
        boolean required,

        @Doc("Whether to drop the space round text.") @Default("false")
        boolean trim)
        implements Serializable {

    public SourceColumn {
        if (name.isBlank()) {
            throw new Mistake("its name is empty. Give it one.");
        }
    }

    /** A column that was not declared, but found at the source. */
    public static SourceColumn found(Position source, String name, Type type) {
        return new SourceColumn(source, name, type, null, null, false, false);
    }

    public SourceColumn withFormat(@Nullable String other) {
        return new SourceColumn(position, name, type, from, other, required, trim);
    }

    /** What a header calls it. */
    public String nameAtSource() {
        return from == null ? name : from;
    }

    public Column toColumn() {
        return new Column(nameAtSource(), type, required).named(name);
    }
}
