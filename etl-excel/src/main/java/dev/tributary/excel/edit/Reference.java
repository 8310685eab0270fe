package dev.tributary.excel.edit;

import dev.tributary.excel.cells.Area;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a formula names: cells, or else a range, a table or a function. POI's parser needs the whole workbook in memory,
 * and refuses the functions that it does not know.
 *
 * @param sheets null if none is named; {@code First:Last} for several
 * @param area null for a name
 */
record Reference(
        @Nullable String sheets, String text, @Nullable Area area) {
    private static final String CELL = "\\$?[a-z]{1,3}\\$?\\d+";
    private static final String LETTER = "\\p{L}\\p{M}\\p{N}_.?\\\\";
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"]|\"\")*+\""
                    + "|(?:'((?:[^']|'')++)'!|([^\\s!'\"(),;:=<>+\\-*/^&{}%@#$]++(?::[" + LETTER + "]++)?)!)?"
                    + "(?:(" + CELL + "(?::" + CELL + ")?|\\$?[a-z]{1,3}:\\$?[a-z]{1,3}|\\$?\\d+:\\$?\\d+)(?![" + LETTER
                    + "(\\[])"
                    + "|([" + LETTER + "]++)(?:\\[(?:'.|[^\\[\\]]|\\[(?:'.|[^]])*+])*+])?)",
            Pattern.CASE_INSENSITIVE);
    /** {@code Data!B2:Data!B9} is one range. Text is matched to pass over it. */
    private static final Pattern SHEET_TWICE = Pattern.compile(
            "\"[^\"]*+\"|((?:'(?:[^']|'')++'|(?<![" + LETTER + "])[" + LETTER + "]++)!)(" + CELL + ":)\\1",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern LAST_CORNER =
            Pattern.compile(":(\\$?)([a-z]*)(\\$?)(\\d*)$", Pattern.CASE_INSENSITIVE);

    static List<Reference> allIn(String formula) {
        return tokensOf(formula)
                .results()
                .map(Reference::of)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The formula with each of its ranges ending where {@code resize} says. */
    static String resizeAll(String formula, Function<Reference, Area> resize) {
        return formula.indexOf(':') < 0
                ? formula
                : tokensOf(formula).replaceAll(token -> {
                    Reference reference = of(token);
                    return Matcher.quoteReplacement(
                            reference == null || reference.area == null
                                    ? token.group()
                                    : endingAt(token.group(), resize.apply(reference)));
                });
    }

    private static Matcher tokensOf(String formula) {
        return TOKEN.matcher(SHEET_TWICE
                .matcher(formula)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) == null ? token.group() : token.group(1) + token.group(2))));
    }

    /** Null for text, and for what is in another workbook, which is numbered from 1 in brackets. */
    private static @Nullable Reference of(MatchResult token) {
        String sheets = token.group(1) == null ? token.group(2) : token.group(1).replace("''", "'");
        String text = token.group(3) == null ? token.group(4) : token.group(3);
        return text == null || (sheets != null && sheets.startsWith("[") && !sheets.equals("[0]"))
                ? null
                : new Reference(sheets, text, token.group(3) == null ? null : Area.read(text));
    }

    private static String endingAt(String range, Area area) {
        return LAST_CORNER
                .matcher(range)
                .replaceFirst(corner -> Matcher.quoteReplacement(":" + corner.group(1)
                        + (corner.group(2).isEmpty() ? "" : Area.letters(area.lastColumn())) + corner.group(3)
                        + (corner.group(4).isEmpty() ? "" : area.lastRow())));
    }

    boolean isRange() {
        return text.contains(":");
    }

    boolean isFixed() {
        return text.matches("(:?\\$\\w+)+");
    }

    /** How many of its rows have a {@code $}, and so stay put when the formula is copied down. */
    int fixedRows() {
        return text.split("\\$\\d", -1).length - 1;
    }
}
