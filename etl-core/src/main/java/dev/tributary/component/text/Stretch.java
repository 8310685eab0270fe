package dev.tributary.component.text;

import static dev.tributary.component.text.TextFile.Range.END_OF_FILE;

import dev.tributary.diagnostic.RowLimit;
import java.io.Serializable;
import java.util.List;

/**
 * The rows of a file from {@code start} up to the first that begins after {@code limit}.
 *
 * @param isGuess whether {@code start} is just some byte, and the rows are taken to begin after the next row end
 * @param end where that next row begins, once surveyed; {@link TextFile.Range#END_OF_FILE} if none can be reached
 * @param lines those between the start and the end
 */
record Stretch(String file, long start, boolean isGuess, long limit, long end, long lines) implements Serializable {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final int MOST_GUESSES = 64;

    static Stretch toSurvey(String file, long start, boolean isGuess, long limit) {
        return new Stretch(file, start, isGuess, limit, END_OF_FILE, 0);
    }

    /** Splits the rows as reading would, and converts nothing. {@code head} has been read up to its rows. */
    Stretch survey(TextFile head, TextLayout layout, int skipLast) {
        Stretch answer = surveyOnce(head, layout, skipLast);
        // A guess inside quotes soon meets a stray one. The end that a later guess finds is most likely right.
        for (int guess = 1;
                isGuess && guess < MOST_GUESSES && answer.end == END_OF_FILE && answer.start < limit;
                guess++) {
            answer = toSurvey(file, answer.start, true, limit).surveyOnce(head, layout, skipLast);
        }
        return answer;
    }

    private Stretch surveyOnce(TextFile head, TextLayout layout, int skipLast) {
        long first = isGuess ? afterNextRowEnd(head, layout.rowEnds()) : start;

        try (TextFile text = head.part(new TextFile.Range(first, END_OF_FILE, 0))) {
            long offset = first;
            long passed = 0;
            int expectedRows = 256;
            boolean hasFooter = skipLast > 0;
            Block block = text.read(BLOCK_BYTES, layout.rowEnds(), skipLast);
            while (true) {
                if (hasFooter && block.isLast()) {
                    hasFooter = false;
                    block = Footer.before(block, skipLast, layout);
                }
                TextRows rows = TextRows.of(block, layout, expectedRows);
                long after = offset + text.storedLength(block, 0, rows.consumed);
                for (int row = 0, from = 0; after > limit && row < rows.size(); from = rows.startOf(row++)) {
                    offset += text.storedLength(block, from, rows.startOf(row));
                    if (offset > limit) {
                        return new Stretch(file, first, false, limit, offset, passed + rows.lineOf(row));
                    }
                }
                int rest = block.length() - rows.consumed;
                TextRows.Stop stop = rows.stop;
                boolean canGoOn = stop == null
                        ? !block.isLast() || rest > 0
                        : !block.isLast() && stop.needsMore() && rest <= RowLimit.BYTES;
                if (!canGoOn) {
                    boolean mayGuessAgain = isGuess && stop != null && !stop.needsMore();
                    // Only a sure start is ever read, so a failed guess may give the place of its fault instead.
                    return toSurvey(file, mayGuessAgain ? after : isGuess ? limit : first, false, limit);
                }
                offset = after;
                passed += rows.lines;
                expectedRows = rows.size() + rows.size() / 16 + 16;
                if (stop == null && rest > 0) {
                    block = block.rest(rows.consumed, List.of());
                } else {
                    Block next = text.read(Math.max(BLOCK_BYTES, rest), layout.rowEnds(), skipLast);
                    block = rest == 0 ? next : block.rest(rows.consumed, List.of(next));
                }
            }
        }
    }

    private long afterNextRowEnd(TextFile head, RowEnds ends) {
        try (TextFile text = head.part(new TextFile.Range(start, END_OF_FILE, 0))) {
            Block block = text.read(BLOCK_BYTES, ends, 0);
            return start + text.storedLength(block, 0, ends.next(block, 0));
        }
    }
}
