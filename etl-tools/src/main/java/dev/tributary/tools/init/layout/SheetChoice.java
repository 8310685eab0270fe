package dev.tributary.tools.init.layout;

import dev.tributary.component.source.TopRow;
import dev.tributary.diagnostic.Position;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a workbook's data from its cover, contents and notes. */
public final class SheetChoice {
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "(?iu)\\b(cover( ?(sheet|page))?|(table of )?contents?|index|title( page)?|read ?me|about|intro(duction)?|info(rmation)?|notes?"
                    + "|instructions?|meta ?data|definitions?|glossary|guidance|legend|disclaimer|methodology|commentary|codebook|(data )?dictionary"
                    + "|deckblatt|titel(seite|blatt)?|inhalt\\w*|impressum|hinweise|erl.uterungen|vorbemerkungen"
                    + "|sommaire|lisez.moi|portada|notas|inhoud|voorblad|toelichting)\\b");

    private SheetChoice() {}

    /** The first sheet that is a table, or else the one with the most values. {@code tops} has the first rows of each. */
    public static String among(Map<String, List<TopRow>> tops) {
        String largest = tops.keySet().stream()
                .reduce((best, other) -> size(tops, other) > size(tops, best) ? other : best)
                .orElseThrow();
        return tops.keySet().stream()
                .filter(sheet -> isTable(sheet, tops, size(tops, largest)))
                .findFirst()
                .orElse(largest);
    }

    /** The values, but for lines of prose. */
    private static int size(Map<String, List<TopRow>> tops, String sheet) {
        return tops.getOrDefault(sheet, List.of()).stream()
                .map(TopRow::values)
                .filter(values -> values.size() > 1 || values.get(0).split(" ", -1).length < 4)
                .mapToInt(List::size)
                .sum();
    }

    private static boolean isTable(String sheet, Map<String, List<TopRow>> tops, int largest) {
        List<TopRow> rows = tops.getOrDefault(sheet, List.of());
        long full = rows.stream().filter(row -> row.values().size() > 1).count();
        if (full < 2 || 3 * full < rows.size() || listsSheets(sheet, rows, tops.keySet())) {
            return false;
        }
        Heading heading = HeadingSearch.among(rows, Position.of(sheet));
        List<String> names = heading.top().values();
        boolean isTyped = heading.isHeader() && heading.sample().typed().count() > 0;
        boolean isBare = isTyped && heading.above().isEmpty();
        int size = size(tops, sheet);
        if (sheet.toLowerCase(Locale.ROOT).contains("pivot")
                || rows.stream().anyMatch(row -> row.values().get(0).equals("Row Labels"))
                || (10 * size < largest && TableBody.isTotal(rows.get(rows.size() - 1), List.of()))) {
            return false;
        }
        String name = sheet.replace('_', ' ').strip();
        if (FRONT_MATTER.matcher(name).find()) {
            return isTyped
                    && (size == largest
                            || (isBare && !FRONT_MATTER.matcher(name).matches()));
        }
        return isBare
                || size == largest
                || (names.size() > 2
                        && (2 * size >= largest
                                || (isTyped
                                        && (heading.head().size() > 1
                                                || Set.copyOf(names).size() == names.size()))));
    }

    private static boolean listsSheets(String own, List<TopRow> rows, Set<String> sheets) {
        long listed = sheets.stream()
                .filter(sheet -> !sheet.equals(own) && CellKind.of(sheet) == CellKind.WORD)
                .filter(sheet -> rows.stream().anyMatch(row -> row.values().contains(sheet.strip())))
                .count();
        return 2 * listed >= sheets.size() - 1 && 4 * listed > rows.size();
    }
}
