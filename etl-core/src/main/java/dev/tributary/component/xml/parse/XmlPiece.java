package dev.tributary.component.xml.parse;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;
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
public record XmlPiece(byte[] text, int root, long addedLines, int openAtEnd) {
    public InputStream stream() {
        return new ByteArrayInputStream(text, 0, text.length - Words.PADDING);
    }

    /** Turns a place in the piece into one in the file, where the stretch begins at {@code start}. */
    public Position inFile(Position place, Position start) {
        long lines = place.line() - addedLines - 1;
        long indent = lines == 0 ? start.column() - 1 : 0;
        return lines < 0 ? start : new Position(start.file(), start.line() + lines, place.column() + indent);
    }
}
