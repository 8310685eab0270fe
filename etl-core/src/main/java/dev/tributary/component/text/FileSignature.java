package dev.tributary.component.text;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Map;

/** Names the cause when a file is plainly not the text that it is read as. */
final class FileSignature {
    private static final Map<String, String> CAUSES = Map.of(
            "504b0304", "this is a zip archive or a workbook, not text. Unpack it, or read it with <excel-source>.",
            "d0cf11e0", "this is a workbook, not text. Read it with <excel-source>.",
            "1f8b08", "this is a gzip archive, not text. Unpack it first.");

    private FileSignature() {}

    /** Otherwise the whole file would be read as its header, and give no rows. */
    static void requireRowEnds(Block head, String shown, RowEnds ends) {
        if (ends.find(head.bytes(), 0, head.length()) == head.length()
                && RowEnds.ANY_LINE_END.next(head.bytes(), 0, head.length()) < head.length()) {
            throw RunFailure.data(
                    Position.of(shown),
                    "this file has several lines, but row-delimiter is nowhere in it. Remove that, so that any line end will do.");
        }
    }

    static void requireText(Block head, String shown, Charset charset) {
        String start = HexFormat.of().formatHex(head.bytes(), 0, Math.min(4, head.length()));
        CAUSES.forEach((signature, cause) -> {
            if (start.startsWith(signature)) {
                throw RunFailure.data(Position.of(shown), cause);
            }
        });
        // ASCII in UTF-16 is valid in most other encodings, and would be read with a zero beside every letter.
        if (head.length() >= 2 && (head.bytes()[0] == 0) != (head.bytes()[1] == 0)) {
            throw RunFailure.data(
                    new Position(shown, 1, 1),
                    "there are zero bytes between the letters, so this is not " + charset.name() + ". Set encoding=\""
                            + (head.bytes()[0] == 0 ? "UTF-16BE" : "UTF-16LE") + "\".");
        }
    }
}
