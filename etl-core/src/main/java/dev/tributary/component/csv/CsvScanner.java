package dev.tributary.component.csv;

import dev.tributary.component.csv.spelling.Quote;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.Blanks;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks the fields of a block, eight bytes at a time. We have a tokeniser of our own because the libraries make a String
 * of each field, where this gives its span.
 */
sealed class CsvScanner permits EscapedScanner {
    /** What is wrong with the quotes or escapes of the current row. */
    enum Trouble {
        NONE,

        /** An escape gives bytes that are not valid in the encoding. */
        BAD_ESCAPE,

        /** There is text between a closing quote and the delimiter. */
        TEXT_AFTER_QUOTE,
        /** The same, after the quote ran over a line end: its real partner is missing. */
        STRAY_QUOTE,
        /** The block ended inside quotes. */
        OPEN_QUOTE,

        /** A field begins with a quote, in an export that may or may not have been written with them. */
        UNDECLARED_QUOTE
    }

    private final byte[] delimiter;
    final RowEnds rowEnds;
    final int quote;
    private final boolean spaced;
    /** Whether any byte that may begin a delimiter or a row end is one. */
    private final boolean simple;

    private final long delimiters;
    private final long firstEnds;
    private final long otherEnds;
    final int limit;
    private final List<@Nullable String> zeros;
    private final int paddedTo;
    private final int greedy;
    /** The array that the spans refer to. Fields with doubled quotes are copied to its end, so it may have grown. */
    byte[] text;

    int spare;
    int position;
    private int field;
    boolean padding;

    /** Where the spare bytes hold a 0, or 0 until one is needed. */
    private int zeroAt;

    boolean quotedLineEnd;
    Trouble trouble = Trouble.NONE;
    /** The opening quote of the field in trouble. */
    int troubleAt;

    CsvScanner(CsvDialect dialect, Block block) {
        delimiter = dialect.delimiter().utf8();
        rowEnds = dialect.rowEnds();
        quote = dialect.quote().character();
        spaced = dialect.spaced();
        simple = delimiter.length == 1 && rowEnds.isAnyLineEnd();
        delimiters = Words.repeat(delimiter[0]);
        firstEnds = Words.repeat(rowEnds.firstByte());
        otherEnds = Words.repeat(rowEnds.otherFirstByte());
        text = block.bytes();
        limit = block.length();
        spare = limit;
        zeros = dialect.fields().zeros();
        paddedTo = dialect.fields().paddedTo();
        greedy = dialect.fields().greedy();
    }

    /** What the first closing quote of the field in trouble has round it is the likeliest cause. */
    String causeOfTextAfterQuote() {
        int close = nextQuote(troubleAt + 1);
        char after = (char) text[close + 1];
        if (text[close - 1] == '\\') {
            return "if a backslash escapes quotes in this file, set escape=\"mysql\" and quote='" + (char) quote + "'";
        }
        return ",;|\t".indexOf(after) >= 0
                        || (after > ' '
                                && after < 0x7F
                                && after != quote
                                && !Character.isLetterOrDigit(after)
                                && text[close + 2] == quote)
                ? "if what follows it stands between fields, set delimiter=" + new Separator(String.valueOf(after))
                : "a quote within quotes must be doubled (if quotes are ordinary text in this file, set quote=\"none\")";
    }

    void beginRow(int start) {
        position = start;
        field = 0;
        padding = false;
        quotedLineEnd = false;
        trouble = Trouble.NONE;
    }

    /** Whether the row so far is known to lie on one line. */
    boolean isOneLine() {
        return rowEnds.isAnyLineEnd() && !quotedLineEnd;
    }

    /** The span of the next field, or 0 if it is empty and unquoted. It stops at the delimiter or the row's end. */
    long field() {
        int start = position;
        if (text[start] == quote && start < limit) {
            long span = quotedField(start);
            return span != 0 && Vector.lengthOf(span) == 0 ? empty(span) : span;
        }
        int end = endOfText(start);
        position = end;
        return end == start ? empty(0) : Vector.span(start, end - start);
    }

    final int endOfText(int from) {
        return field == greedy ? rowEnds.find(text, from, limit) : endOfField(from);
    }

    final long empty(long usual) {
        String zero = field < zeros.size() && !padding ? zeros.get(field) : null;
        if (zero == null) {
            return usual;
        }
        if (zeroAt == 0) {
            if (spare + 1 + Words.PADDING > text.length) {
                text = Arrays.copyOf(text, spare + 1 + Words.PADDING);
            }
            zeroAt = spare++;
            text[zeroAt] = '0';
        }
        return Vector.span(zeroAt, zero.length());
    }

    /** Passes the delimiter, or returns false at the end of the row. */
    boolean nextField() {
        int at = position;
        if (at == limit || (simple ? text[at] != (byte) delimiters : rowEnds.lengthAt(text, at, limit) > 0)) {
            padding = true;
            return ++field <= paddedTo;
        }
        field++;
        at += delimiter.length;
        position = spaced && at < limit && text[at] == ' ' ? at + 1 : at;
        return true;
    }

    private int endOfField(int from) {
        int at = from;
        while (at < limit) {
            long word = Words.get(text, at);
            long marks =
                    Words.matches(word, delimiters) | Words.matches(word, firstEnds) | Words.matches(word, otherEnds);
            if (marks == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Words.firstByte(marks);
            if (at < limit && (simple || endsField(at))) {
                return at;
            }
            at++;
        }
        return limit;
    }

    private boolean endsField(int at) {
        return at == limit || Words.startsWith(text, at, limit, delimiter) || rowEnds.lengthAt(text, at, limit) > 0;
    }

    private long quotedField(int open) {
        int close = nextQuote(open + 1);
        boolean doubled = false;
        while (close + 1 < limit && text[close + 1] == quote) {
            doubled = true;
            close = nextQuote(close + 2);
        }
        if (!closes(open, close)) {
            return 0;
        }
        return doubled ? undouble(open, close) : Vector.span(open + 1, close - open - 1);
    }

    /** Moves to the end of a quoted field. False if the block ends within it. */
    final boolean closes(int open, int close) {
        if (close == limit) {
            position = limit;
            report(Trouble.OPEN_QUOTE, open);
            return false;
        }
        boolean hasLineEnd = rowEnds.find(text, open, close) < close;
        quotedLineEnd |= hasLineEnd;
        position = endOfField(close + 1);
        if (position > close + 1
                && Vector.lengthOf(Blanks.strip(text, Vector.span(close + 1, position - close - 1))) > 0) {
            report(hasLineEnd ? Trouble.STRAY_QUOTE : Trouble.TEXT_AFTER_QUOTE, open);
        }
        return true;
    }

    private int nextQuote(int from) {
        return Block.find(text, from, limit, quote);
    }

    /** The copy keeps its opening quote before it, by which a quoted field is known. The row itself stays as it was. */
    long undouble(int open, int close) {
        makeRoom(open, close);
        text[spare++] = (byte) quote;
        int start = spare;
        spare = Quote.undouble(text, open + 1, close, quote, text, start);
        return Vector.span(start, spare - start);
    }

    /** For a copy of some text. If the array has to grow, it gains room for the rest of the block too. */
    final void makeRoom(int from, int to) {
        if (spare + to - from + Words.PADDING > text.length) {
            text = Arrays.copyOf(text, spare + limit - from + Words.PADDING);
        }
    }

    final void report(Trouble found, int open) {
        if (found.compareTo(trouble) > 0 && trouble != Trouble.STRAY_QUOTE) {
            trouble = found;
            troubleAt = open;
        }
    }
}
