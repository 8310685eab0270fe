package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.csv.spelling.Escape;
import dev.tributary.component.source.XmlEntities;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextRows;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Walks the fields of a database's export, where a backslash escapes, {@code \N} is NULL and an empty field is empty text. */
final class EscapedScanner extends CsvScanner {
    private final Escape escape;
    private final Charset encoding;
    private final boolean doubtsQuotes;

    EscapedScanner(CsvDialect dialect, Block block) {
        super(dialect, block);
        escape = dialect.quoting().escape();
        encoding = dialect.quoting().encoding();
        doubtsQuotes = escape == Escape.MYSQL && !dialect.quoting().isDeclared();
    }

    /** MySQL escapes only the line end that it was told to use, so a CR before an LF, or a bare LF, may be data. */
    static RowEnds rowEndsOfMySql(Block head) {
        byte[] text = head.bytes();
        int lead = 0;
        boolean isCrLf = false;
        for (int at = 0; at < head.length(); at += text[at] == '\\' ? 2 : 1) {
            if (text[at] == '\\' && (text[at + 1] == '\n' || text[at + 1] == '\r')) {
                return RowEnds.exactly(text[at + 1] == '\n' ? "\n" : "\r\n");
            }
            if (text[at] == '\n') {
                isCrLf = at > 0 && text[at - 1] == '\r';
                lead += isCrLf ? 1 : -1;
            }
        }
        return RowEnds.exactly(lead > 0 || (isCrLf && head.isLast()) ? "\r\n" : "\n");
    }

    /** PostgreSQL may mark the end of its rows, and would not read what follows. Here that is not dropped unsaid. */
    boolean endsTheData(Block block, int start, TextRows rows) {
        int end = start + 2;
        if (escape != Escape.POSTGRESQL
                || text[start] != '\\'
                || text[start + 1] != '.'
                || rowEnds.find(text, start, limit) != end) {
            return false;
        }
        boolean isAll = Vector.lengthOf(Blanks.strip(text, Vector.span(end, limit - end))) == 0;
        if (isAll && block.isLast()) {
            rows.pass(limit, 0);
        } else {
            rows.stop(new TextRows.Stop(
                    start,
                    "\\. ends the data here, but the file goes on. Remove the rest, or drop it with skip-last.",
                    isAll));
        }
        return true;
    }

    @Override
    long field() {
        int start = position;
        if (start < limit && text[start] == '"' && doubtsQuotes) {
            report(Trouble.UNDECLARED_QUOTE, start);
        }
        if (start < limit && text[start] == quote) {
            return enclosedField(start);
        }
        int end = endOfText(start);
        int backslash = Block.find(text, start, end, '\\');
        // What ended the field may have been escaped.
        for (int at = backslash; at < end; at = Block.find(text, at + 2, end, '\\')) {
            if (at + 1 == end && end < limit) {
                end = endOfText(end + 1);
            }
        }
        position = end;
        if (end == start) {
            return empty(padding ? 0 : Vector.span(start + 1, 0));
        }
        if (backslash == end) {
            return Vector.span(start, end - start);
        }
        quotedLineEnd = true;
        return end - start == 2 && backslash == start && text[start + 1] == 'N' ? 0 : unescape(start, end, false);
    }

    private long enclosedField(int open) {
        int close = open + 1;
        while (close < limit && (text[close] != quote || (close + 1 < limit && text[close + 1] == quote))) {
            close += text[close] == '\\' || text[close] == quote ? 2 : 1;
        }
        return closes(open, Math.min(close, limit)) ? unescape(open + 1, close, true) : 0;
    }

    /** Copies a field to the spare bytes, after a quote if it had one. Text never grows by this. */
    private long unescape(int from, int to, boolean isEnclosed) {
        makeRoom(from - 1, to);
        text[spare++] = isEnclosed ? (byte) quote : 0;
        int start = spare;
        for (int at = from; at < to; ) {
            if (text[at] != '\\' || at + 1 == to) {
                text[spare++] = text[at];
                at += isEnclosed && text[at] == quote ? 2 : 1;
            } else if (endOfNumber(at, to) > at) {
                at = copyNumbered(at, to);
            } else {
                text[spare++] = escape.meaningOf(text[at + 1]);
                at += 2;
            }
        }
        return Vector.span(start, spare - start);
    }

    /** The end of a byte in up to three octal digits, or x and up to two hex digits; {@code at} if there is none. */
    private int endOfNumber(int at, int to) {
        if (escape != Escape.POSTGRESQL || at + 1 >= to || text[at] != '\\') {
            return at;
        }
        boolean isHex = text[at + 1] == 'x';
        int first = isHex ? at + 2 : at + 1;
        int end = first;
        while (end < Math.min(to, at + 4) && Character.digit(text[end], isHex ? 16 : 8) >= 0) {
            end++;
        }
        return end > first ? end : at;
    }

    /** Such bytes are in the file's encoding, and one character may take several. Returns where they end. */
    private int copyNumbered(int from, int to) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = from;
        for (int end = endOfNumber(at, to); end > at; at = end, end = endOfNumber(at, to)) {
            bytes.write(
                    text[at + 1] == 'x'
                            ? XmlEntities.digits(text, at + 2, end, 16)
                            : XmlEntities.digits(text, at + 1, end, 8));
        }
        try {
            byte[] utf8 = encoding.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString()
                    .getBytes(UTF_8);
            System.arraycopy(utf8, 0, text, spare, utf8.length);
            spare += utf8.length;
        } catch (CharacterCodingException invalid) {
            report(Trouble.BAD_ESCAPE, from);
        }
        return at;
    }
}
