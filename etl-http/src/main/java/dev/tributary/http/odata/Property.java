package dev.tributary.http.odata;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column reads of each entity: a property, or one of its annotations.
 *
 * @param annotation the name after the {@code @}; empty for the value itself
 */
record Property(String name, String annotation, SourceColumn column) {
    private static final Pattern SYNTAX = Pattern.compile("([\\p{L}_][\\p{L}\\p{N}_]*)?(?:@(\\w+(?:\\.\\w+)*))?");
    private static final Map<String, String> SHORT_NAMES = Map.of(
            "label", "OData.Community.Display.V1.FormattedValue",
            "table", "Microsoft.Dynamics.CRM.lookuplogicalname");

    /** {@code inLowerCase} is for Dataverse, whose names all are, and which refuses any other spelling. */
    static List<Property> of(List<SourceColumn> columns, boolean inLowerCase) {
        return Mistake.mapAll(columns, column -> {
            Matcher parts = SYNTAX.matcher(column.nameAtSource().strip());
            String annotation = parts.matches() && parts.group(2) != null
                    ? SHORT_NAMES.getOrDefault(parts.group(2), parts.group(2))
                    : "";
            if (!parts.matches() || (annotation.isEmpty() ? parts.group(1) == null : !annotation.contains("."))) {
                throw new Mistake(
                        "column \"" + column.name() + "\": " + Wording.quoted(column.nameAtSource())
                                + " is not the name of a property. Set from like fullname, _ownerid_value, statecode@label or _ownerid_value@table.");
            }
            String name = Objects.requireNonNullElse(parts.group(1), "");
            return new Property(inLowerCase ? name.toLowerCase(Locale.ROOT) : name, annotation, asJsonWritesIt(column));
        });
    }

    private static SourceColumn asJsonWritesIt(SourceColumn column) {
        return column.type().kind() != Type.Kind.BINARY || column.format() != null
                ? column
                : column.withFormat("base64");
    }

    /** Its name in a reply. */
    String key() {
        return annotation.isEmpty() ? name : name + "@" + annotation;
    }

    /** Turns a value's JSON text into what its column's type reads. */
    void adapt(Utf8Buffer text, Days days) throws BadValue {
        byte[] letters = text.bytes();
        Type.Kind kind = column.type().kind();
        int last = text.length() - 1;
        if (kind == Type.Kind.BINARY) {
            // OData's own alphabet is the one for addresses.
            for (int at = 0; at <= last; at++) {
                letters[at] = letters[at] == '-' ? (byte) '+' : letters[at] == '_' ? (byte) '/' : letters[at];
            }
        } else if (column.format() != null) {
            return;
        } else if (kind == Type.Kind.DATE && text.length() > Days.LENGTH) {
            String day = days.dayOf(name, text.toString());
            text.clear();
            text.append(day);
        } else if (kind == Type.Kind.TIMESTAMPTZ && text.length() == Days.LENGTH) {
            text.append("T00:00:00Z");
        } else if (kind == Type.Kind.TIMESTAMP && last > 0 && letters[last] == 'Z') {
            // A wall-clock value comes dressed as UTC, and is read as it stands.
            text.endAt(last);
        }
    }
}
