package dev.tributary.jdbc.replicate.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.Catalogue.Listed;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.spec.Expanded;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names of tables as they are written: {@code orders, sales.*, [Order Details]}. A quoted part has no wildcards. */
public record TablePatterns(List<TableName> items) {
    private static final Pattern ITEM =
            Pattern.compile("\\G((?:\\[(?:[^]]|]])*+]|\"[^\"]*+\"|`[^`]*+`|[^,])*+)(?:,|$)");

    public static final TablePatterns ALL = parse(Expanded.of("*"));

    public static TablePatterns parse(Expanded text) {
        List<TableName> items = new ArrayList<>();
        Matcher item = ITEM.matcher(text.text());
        for (boolean more = text.isKnown(); more && item.find(); more = item.end() > item.end(1)) {
            items.add(requireTwoParts(TableName.parse(Expanded.of(item.group(1).strip()))));
        }
        return new TablePatterns(items);
    }

    static TableName requireTwoParts(TableName name) {
        if (name.parts().size() > 2) {
            throw new Mistake(
                    "\"" + name + "\" names a database. Put that in the connection's url, and write schema.table.");
        }
        return name;
    }

    static boolean hasWildcard(TableName.Part part) {
        return !part.quoted() && (part.name().contains("*") || part.name().contains("?"));
    }

    /** Whether it matches in any letter case. One with no schema matches in any. */
    static boolean matches(TableName pattern, Listed table) {
        List<TableName.Part> parts = pattern.parts();
        return matches(parts.get(parts.size() - 1), table.name())
                && (parts.size() == 1 || matches(parts.get(0), table.owner()));
    }

    private static boolean matches(TableName.Part part, String name) {
        if (!hasWildcard(part)) {
            return part.name().equalsIgnoreCase(name);
        }
        String regex = Pattern.quote(part.name()).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(name)
                .matches();
    }
}
