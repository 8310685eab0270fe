package dev.tributary.component.xml;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/**
 * A stretch of a file as a document of its own: after the start tags that are open where it begins, and before the end
 * tags of those that are open where it ends.
 *
 * @param text padded with zeros
 * @param root where the root begins
 * @param addedLines the lines before the stretch, which begins a line
 * @param openAtEnd how many end tags are added
 */
@SuppressWarnings("ArrayRecordComponent")
record XmlPiece(byte[] text, int root, long addedLines, int openAtEnd) {
    InputStream stream() {
        return new ByteArrayInputStream(text, 0, text.length - Words.PADDING);
    }
    /** Turns places in the piece into places in the file, where the stretch begins at {@code start}. */
    record Shift(long addedLines, Position start) {
        Position apply(Position place) {
            long lines = place.line() - addedLines - 1;
            return lines < 0
                    ? start
                    : new Position(
                            start.file(), start.line() + lines, place.column() + (lines == 0 ? start.column() - 1 : 0));
        }

        RunFailure apply(RunFailure failure) {
            Position place = failure.position();
            return place == null || place.line() == 0
                    ? failure
                    : new RunFailure(failure.kind(), apply(place), failure.reason());
        }
    }

    Shift beginningAt(Position start) {
        return new Shift(addedLines, start);
    }
}
