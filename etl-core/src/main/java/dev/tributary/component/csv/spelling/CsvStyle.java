package dev.tributary.component.csv.spelling;

import dev.tributary.component.text.Separator;

/** How fields are written. */
public record CsvStyle(
        Separator delimiter,
        Separator rowDelimiter,
        Quote quote,
        Escape escape,
        boolean verbatim,
        boolean escapeFormulas) {
    private static final Separator LINE_FEED = Separator.parse("\\n");

    /** The style in which each field is spelled as it would be with these and nothing else set. */
    public static CsvStyle usual(Separator delimiter, Quote quote) {
        return new CsvStyle(delimiter, LINE_FEED, quote, Escape.NONE, false, false);
    }

    /** Whether the fields are spelled alike. Those with a line end are quoted, whichever ends the rows. */
    boolean spellsLike(CsvStyle usual) {
        byte ending = rowDelimiter.utf8()[0];
        return (ending == '\n' || ending == '\r')
                && !verbatim
                && !escapeFormulas
                && delimiter.equals(usual.delimiter)
                && quote.equals(usual.quote);
    }

    /** Whether a number or a date may need quotes. */
    public boolean clashesWithValues() {
        for (char letter : (delimiter.text() + rowDelimiter.text() + (char) quote.character()).toCharArray()) {
            if (letter < 0x80 && (Character.isLetterOrDigit(letter) || "+-.: ".indexOf(letter) >= 0)) {
                return true;
            }
        }
        return false;
    }
}
