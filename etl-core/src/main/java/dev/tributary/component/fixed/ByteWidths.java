package dev.tributary.component.fixed;

import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Ruler;
import dev.tributary.data.Words;

/**
 * Recognises a file whose widths count bytes, in a source that does not say what they count. Cut by characters, its
 * fields slip after each character of several bytes, and no longer begin and end where their padding does.
 */
@SuppressWarnings("ArrayRecordComponent")
record ByteWidths(Field[] fields, Ruler bytes, boolean isDelimited) {
    static final String ADVICE =
            "this row fits its columns if their widths count bytes, and not characters. Set width-unit=\"bytes\", or width-unit=\"characters\" if they do not.";

    /** A row of full fields may fit bytes better by chance, but not this share of a file's. */
    private static final int CLEAR_LEAD = 4;

    /** Whether the first rows show that the widths count characters. */
    boolean areRuledOut(Block head, RowEnds ends) {
        int lead = 0;
        for (int start = 0; start < head.length(); start = ends.next(head, start)) {
            int vote = vote(head.bytes(), start, ends.find(head, start));
            lead += vote > 0 ? -CLEAR_LEAD : vote < 0 ? 1 : 0;
        }
        return lead > 0;
    }

    /** Positive if a row fits bytes better than characters, and negative if worse. */
    int vote(byte[] text, int start, int end) {
        int characters = Words.characters(text, start, end);
        if (characters == end - start) {
            return 0;
        }
        Field last = fields[fields.length - 1];
        long width = isDelimited && last.width() != Field.RAGGED ? last.start() + last.width() : -1;
        if (characters == width) {
            return -1;
        }
        int vote = bytes.length(text, start, end) == width ? 1 : 0;
        boolean differs = false;
        for (Field field : fields) {
            if (bytes.cuts(text, start, field.start(), end)) {
                return -1;
            }
            int byBytes = bytes.skip(text, start, field.start(), end);
            int byCharacters = Ruler.CHARACTERS.skip(text, start, field.start(), end);
            if (byBytes != byCharacters) {
                differs = true;
                vote += edgeAt(text, byBytes, end) - edgeAt(text, byCharacters, end);
            }
        }
        return differs || last.side() == Align.RIGHT ? vote : 0;
    }

    /** 1 if padding meets a value here, or a number at the right of its field meets a word at the left of the next. */
    private static int edgeAt(byte[] text, int at, int end) {
        if (at >= end) {
            return 0;
        }
        boolean endsNumber = text[at - 1] >= '0' && text[at - 1] <= '9' && (text[at] & 0xFF) >= 'A';
        return endsNumber || (text[at - 1] == ' ') != (text[at] == ' ') ? 1 : 0;
    }
}
