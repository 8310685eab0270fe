package dev.tributary.excel.cells;

import dev.tributary.diagnostic.Mistake;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A reference as Excel spells it: cells or a name, perhaps after a sheet. {@code area} is null for a name. */
public record Range(
        @Nullable String sheet, String text, @Nullable Area area) {
    private static final Pattern SYNTAX = Pattern.compile("=?(?:'((?:[^']|'')++)'!|([^'!(),\\[\\]]+)!)?([^!]+)");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_\\\\][\\p{L}\\p{M}\\p{N}_.?\\\\]*");

    public static Range parse(String text) {
        Range range = read(text);
        if (range == null) {
            throw new Mistake("that is neither a range nor a name. Write it like A1:D20, A3:D, B:D or Prices.");
        }
        return range;
    }

    /** Null for anything else, such as a formula or several areas. */
    public static @Nullable Range read(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        String sheet = parts.group(1) == null ? parts.group(2) : parts.group(1).replace("''", "'");
        Area area = Area.read(parts.group(3));
        return area != null || NAME.matcher(parts.group(3)).matches() ? new Range(sheet, parts.group(3), area) : null;
    }
}
