package dev.tributary.component.source;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The attributes of sources whose files are laid out in lines or rows. */
public record TableOptions(
        @Doc("The lines to pass over at the top. The header, if there is one, must come next.") @Nullable
        Integer skip,

        @Doc("What the last line with values above the rows that are read must begin with.") @Nullable
        String heading,

        @Doc("The rows to drop at the end, not counting blank ones after them.") @Default("0")
        int skipLast,

        @Doc("What the first row that `skip-last` drops must begin with.") @Nullable
        String footer,

        @Doc("Whether a row with no values is skipped and counted, or kept as NULLs.") @Default("skip")
        EmptyRows emptyRows) {

    /** What a source counts each empty row that it skips as. */
    public static final String SKIPPED = "empty rows skipped";

    public enum EmptyRows {
        SKIP,
        KEEP
    }

    /** What stays the same in a footer from one file to the next. */
    public static String labelOf(String text) {
        return text.replaceAll("[^\\p{L}*=-]", "");
    }

    /** Stops the run unless the last line that is skipped begins as {@code heading} says. Its digits matter, since they may be the years of its columns. */
    public void checkHeading(String lastSkipped, Position place) {
        check("heading", heading, lastSkipped, text -> text.replaceAll("[^\\p{L}\\d\\p{Sc}%*=-]", ""), place);
    }

    /** Stops the run unless the first row that is dropped begins as {@code footer} says. */
    public void checkFooter(String firstDropped, Position place) {
        check("footer", footer, firstDropped, TableOptions::labelOf, place);
    }

    private static void check(
            String attribute, @Nullable String wanted, String line, UnaryOperator<String> compared, Position place) {
        if (wanted != null && !compared.apply(line).startsWith(compared.apply(wanted))) {
            throw RunFailure.data(
                    place,
                    Wording.quoted(line) + " would be passed over, but is not the " + attribute + " "
                            + Wording.quoted(wanted) + ", and may be data. If the layout has changed, correct "
                            + attribute + " and the number of lines to pass over.");
        }
    }

    public boolean keepsEmptyRows() {
        return emptyRows == EmptyRows.KEEP;
    }
}
