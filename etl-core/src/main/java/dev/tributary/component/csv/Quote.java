package dev.tributary.component.csv;

import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.diagnostic.Mistake;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The character round a field that holds delimiters or line ends, if the file has one. */
public record Quote(int character) {
    /** No byte has this value. */
    private static final int NONE = 256;

    public static Quote parse(String text) {
        if (text.equalsIgnoreCase("none")) {
            return new Quote(NONE);
        }
        if (text.length() != 1
                || text.charAt(0) <= ' '
                || text.charAt(0) > '~'
                || Character.isLetterOrDigit(text.charAt(0))) {
            throw new Mistake("a quote is one ASCII symbol. Write it, or none.");
        }
        return new Quote(text.charAt(0));
    }

    boolean exists() {
        return character != NONE;
    }

    /** Refuses delimiters that could not be told from each other or from this quote. */
    void checkAgainst(@Nullable Separator delimiter, @Nullable Separator rowDelimiter) {
        for (Separator separator : Arrays.asList(delimiter, rowDelimiter)) {
            if (separator != null && exists() && separator.text().indexOf(character) >= 0) {
                throw new Mistake(
                        "the delimiter " + separator + " holds the quote. Change one, or set quote=\"none\".");
            }
        }
        if (delimiter != null && RowEnds.of(rowDelimiter).lengthAt(delimiter.utf8(), 0, delimiter.utf8().length) > 0) {
            throw new Mistake("the delimiter " + delimiter + " would end the row. Change it or row-delimiter.");
        }
    }
}
