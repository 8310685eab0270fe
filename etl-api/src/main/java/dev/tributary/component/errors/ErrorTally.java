package dev.tributary.component.errors;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.PartialCheck;
import org.jspecify.annotations.Nullable;

/** The rows that one component has judged, and the ceiling on those with errors. */
record ErrorTally(
        ErrorOptions.@Nullable Ceiling ceiling,
        boolean needsAGoodRow,
        long rows,
        long faulty,
        long rejected,
        String first)
        implements PartialCheck {
    @Override
    public PartialCheck plus(PartialCheck later) {
        ErrorTally more = (ErrorTally) later;
        return new ErrorTally(
                ceiling,
                needsAGoodRow,
                rows + more.rows,
                faulty + more.faulty,
                rejected + more.rejected,
                faulty > 0 ? first : more.first);
    }

    @Override
    public void check() {
        if (ceiling != null && ceiling.isPassedBy(faulty, rows)) {
            throw RunFailure.data(
                    null,
                    Wording.number(faulty) + " of " + Wording.count(rows, "row")
                            + " have errors, more than max-errors=\"" + ceiling
                            + "\". Correct them, or raise it. The first: " + first);
        }
        if (needsAGoodRow && rows > 0 && rejected == rows) {
            throw RunFailure.data(
                    null,
                    "every row was rejected (" + Wording.number(rows)
                            + "). Check the declared columns against the data. The first: " + first);
        }
    }
}
