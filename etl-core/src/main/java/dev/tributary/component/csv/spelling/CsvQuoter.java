package dev.tributary.component.csv.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.text.Separator;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;

/** Writes the text of one column, in quotes only if it is empty or holds a delimiter, a quote or a line end. */
final class CsvQuoter implements FieldWriter {
    private static final long ABOVE_LINE_ENDS = Words.repeat((byte) ('\r' + 1));

    private final CsvStyle style;
    private final String column;
    private final boolean escapesFormulas;
    private final boolean always;
    private final long delimiters;
    private final long rowEnds;
    private final long quotes;
    /** Whether the quick look cannot see these delimiters, or would not decide. */
    private final boolean unusual;

    CsvQuoter(CsvStyle style, String column, boolean escapesFormulas, boolean always) {
        this.always = always;
        this.style = style;
        this.column = column;
        this.escapesFormulas = escapesFormulas;
        delimiters = Words.repeat(style.delimiter().utf8()[0]);
        rowEnds = Words.repeat(style.rowDelimiter().utf8()[0]);
        quotes = style.quote().exists() ? Words.repeat((byte) style.quote().character()) : delimiters;
        unusual = always || (byte) delimiters < 0 || (rowEnds & 0xFF) > '\r';
    }

    /** Copies two words at a time, looking for the first byte of anything that needs quotes as it goes. */
    @Override
    public int write(Vector values, int row, byte[] out, int at) {
        byte[] text = values.bytes();
        int from = values.start(row);
        int length = values.length(row);
        if (length == 0 || unusual || (escapesFormulas && isFormula(text[from]))) {
            return writeCarefully(text, from, length, out, at);
        }
        int done = 0;
        int plain;
        do {
            long first = Words.get(text, from + done);
            long second = Words.get(text, from + done + Long.BYTES);
            Words.put(out, at + done, first);
            Words.put(out, at + done + Long.BYTES, second);
            int inFirst = plainBytes(first);
            plain = inFirst + (plainBytes(second) & -(inFirst >>> 3));
            done += plain;
        } while (plain == 2 * Long.BYTES && done < length);
        return done >= length ? at + length : writeCarefully(text, from, length, out, at);
    }

    @Override
    public int writeNull(byte[] out, int at) {
        return always ? writeCarefully(out, 0, 0, out, at) : at;
    }

    /** How many bytes come before the first that is a delimiter, a quote, or a control character up to CR. */
    private int plainBytes(long word) {
        long borrows = ((word ^ delimiters) - Words.ONES) | ((word ^ quotes) - Words.ONES) | (word - ABOVE_LINE_ENDS);
        return Words.firstByte(borrows & ~word & Words.HIGH_BITS);
    }

    private int writeCarefully(byte[] text, int from, int length, byte[] out, int start) {
        int quote = style.quote().character();
        boolean apostrophe = escapesFormulas && length > 0 && isFormula(text[from]);
        boolean quoted = always
                || (!style.verbatim()
                        && (length == 0
                                ? style.quote().exists()
                                : needsQuotes(text, from, from + length) || (apostrophe && quote == '\'')));
        if (quoted && !style.quote().exists()) {
            throw RunFailure.data(
                    null,
                    "column \"" + column + "\": " + Wording.quoted(new String(text, from, length, UTF_8))
                            + " holds a delimiter or a line end, and would break its row. Remove quote=\"none\", or choose another delimiter.");
        }
        int at = start;
        if (quoted) {
            out[at++] = (byte) quote;
        }
        for (int index = apostrophe ? -1 : 0; index < length; index++) {
            byte value = index < 0 ? (byte) '\'' : text[from + index];
            out[at++] = value;
            if (value == quote && quoted) {
                out[at++] = value;
            }
        }
        if (quoted) {
            out[at++] = (byte) quote;
        }
        return at;
    }

    private boolean needsQuotes(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            byte value = text[at];
            if (value == '\n'
                    || value == '\r'
                    || value == style.quote().character()
                    || (value == (byte) delimiters && reads(style.delimiter(), text, at, to))
                    || (value == (byte) rowEnds && reads(style.rowDelimiter(), text, at, to))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a reader would find the separator at {@code at}, counting the one that will follow the value. */
    private boolean reads(Separator separator, byte[] text, int at, int to) {
        if (separator.text().length() == 1 && text[at] >= 0) {
            return true;
        }
        String rest = new String(text, at, Math.min(to - at, separator.utf8().length), UTF_8);
        return (rest + style.delimiter().text()).startsWith(separator.text())
                || (rest + style.rowDelimiter().text()).startsWith(separator.text());
    }

    private static boolean isFormula(byte first) {
        return "=+-@\t\r".indexOf(first) >= 0;
    }
}
