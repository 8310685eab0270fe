package dev.tributary.component.fixed;

import dev.tributary.component.text.Block;
import dev.tributary.component.text.RepeatedHeader;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Ruler;
import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextLayout;
import dev.tributary.component.text.TextRows;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.diagnostic.Wording;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of a fixed-width file into fields, and judges whether each row has the right length. */
final class FixedLayout implements TextLayout {

    private static final String CUT = "a column ends within the bytes of a character";

    private final RepeatedHeader header;
    private final Field[] fields;
    private final Field last;
    private final Ruler ruler;
    private final @Nullable ByteWidths watched;
    private final RowEnds rowEnds;
    private final boolean isDelimited;
    private final boolean padsShortRows;
    private final boolean lastMayBeShort;
    private final boolean keepsEmptyRows;
    private final boolean[] keepsPadding;

    /** Widths in bytes are {@code watched} for while it is not known what the widths count. */
    FixedLayout(FixedSource source, Charset encoding, RepeatedHeader header, @Nullable ByteWidths watched) {
        this.watched = watched;
        ruler = Objects.requireNonNullElse(source.widthUnit(), WidthUnit.CHARACTERS)
                .rulerFor(encoding);
        this.header = header;
        Separator separator =
                source.rowDelimiter() == null ? null : source.rowDelimiter().separator();
        isDelimited = source.rowDelimiter() == null || separator != null;
        fields = Field.of(source.columns(), isDelimited);
        last = fields[fields.length - 1];
        rowEnds = isDelimited ? RowEnds.of(separator) : RowEnds.after(last.start() + last.width(), ruler);
        padsShortRows = source.shortRows() == FixedSource.ShortRows.PAD;
        // An editor drops the spaces after text, but a number that ends early has lost digits.
        lastMayBeShort = isDelimited && (last.width() == Field.RAGGED || last.side() == Align.LEFT);
        keepsEmptyRows = source.table().keepsEmptyRows();
        keepsPadding = new boolean[fields.length];
        for (int column = 0; column < fields.length; column++) {
            keepsPadding[column] = source.keepPadding()
                    && source.columns().get(column).declared().type().isText();
        }
    }

    /** Null if the encoding or the first rows leave no doubt that the widths count characters. */
    @Nullable
    ByteWidths byteWidthsUnlessRuledOut(Charset encoding, Block head) {
        Ruler bytes = Ruler.ofBytes(encoding);
        ByteWidths widths =
                bytes == null || bytes.equals(Ruler.CHARACTERS) ? null : new ByteWidths(fields, bytes, isDelimited);
        return widths == null || widths.areRuledOut(head, rowEnds) ? null : widths;
    }

    @Override
    public void split(Block block, TextRows rows) {
        byte[] text = block.bytes();
        for (int start = 0; start < block.length() && !rows.isFull(); ) {
            int end = rowEnds.find(text, start, block.length());
            int next = end + rowEnds.lengthAt(text, end, block.length());
            boolean isOpen = next == end && next == block.length();
            if (isOpen && block.isLast()) {
                end = withoutFileEnd(text, start, end);
                if (end == start) {
                    rows.pass(next, 0);
                    return;
                }
            }
            TextRows.Stop stop = isDelimited
                    ? isOpen && !block.isLast() ? TextRows.Stop.cutOff(start) : null
                    : strayLineEnd(text, start, end);
            stop = stop == null ? addRow(text, firstCharacter(text, start, end), end, next, rows) : stop;
            if (stop != null) {
                rows.stop(stop);
                return;
            }
            start = next;
        }
    }

    /** A page break, or the byte-order mark of a file that was joined on, takes no column. */
    private int firstCharacter(byte[] text, int start, int end) {
        if (!isDelimited || start == end) {
            return start;
        }
        return text[start] == '\f' ? start + 1 : Block.skipMark(text, start, end);
    }

    /** Returns why it could not, if the rows after it would be misread too. */
    private TextRows.@Nullable Stop addRow(byte[] text, int start, int end, int next, TextRows rows) {
        int lines = rowEnds.isAnyLineEnd() || !isDelimited ? 1 : rowEnds.countLines(text, start, next);
        if (header.isAt(text, start, end)) {
            header.addTo(rows, end, next, lines);
            return null;
        }
        long anyValue = 0;
        int from = start;
        int at = start;
        boolean isCut = false;
        for (int column = 0; column < fields.length; column++) {
            Field field = fields[column];
            from = ruler.skip(text, at, field.gap(), end);
            isCut |= ruler.cuts(text, at, field.gap(), end) || ruler.cuts(text, from, field.width(), end);
            at = ruler.skip(text, from, field.width(), end);
            long span = field.valueIn(text, from, at);
            rows.set(column, keepsPadding[column] ? Vector.span(from, at - from) : span);
            anyValue |= span;
        }
        String malformation = isCut ? CUT : at < end ? surplus(text, start, at, end) : shortage(text, start, end);
        if (isCut && !isDelimited) {
            return new TextRows.Stop(start, CUT + ". Correct the widths or the encoding.", false);
        }
        // Most rows have a byte for each character before their last column, and then it makes no difference.
        boolean mayDiffer = from - start != last.start() || from == end || malformation != null;
        if (mayDiffer && watched != null && watched.vote(text, start, end) > 0) {
            return new TextRows.Stop(start, ByteWidths.ADVICE, false);
        }
        if (anyValue == 0 && isBlank(text, start, end)) {
            rows.addEmpty(keepsEmptyRows, end, next, lines);
        } else {
            rows.add(malformation, end, next, lines);
        }
        return null;
    }

    private @Nullable String surplus(byte[] text, int start, int at, int end) {
        return isBlank(text, at, end) ? null : wrongLength(ruler.length(text, start, end));
    }

    private @Nullable String shortage(byte[] text, int start, int end) {
        int fewest = last.start() + (lastMayBeShort ? 0 : last.width());
        if (padsShortRows || fewest == 0 || ruler.skip(text, start, fewest - 1, end) < end) {
            return null;
        }
        int length = ruler.length(text, start, end);
        if (isDelimited && length >= last.start() && isBlank(text, ruler.skip(text, start, last.start(), end), end)) {
            return null;
        }
        return wrongLength(length) + " (if it has only lost the spaces at its end, set short-rows=\"pad\")";
    }

    private String wrongLength(int length) {
        return "the row has " + Wording.count(length, ruler.unit()) + " where "
                + (last.width() == Field.RAGGED ? "at least " + last.start() : last.start() + last.width())
                + " are expected";
    }

    /** A line end within a row means that every row after it is out of step. */
    private static TextRows.@Nullable Stop strayLineEnd(byte[] text, int start, int end) {
        int lineEnd = RowEnds.ANY_LINE_END.find(text, start, end);
        for (int at = lineEnd; at < end; at++) {
            if (!isLineEnd(text[at])) {
                return new TextRows.Stop(
                        lineEnd,
                        "there is a line end within this row. Remove row-delimiter=\"none\", or correct the widths.",
                        false);
            }
        }
        return null;
    }

    /** Editors add a last line end, whatever ends the rows. */
    private static int withoutFileEnd(byte[] text, int start, int limit) {
        int end = limit;
        while (end > start && isLineEnd(text[end - 1])) {
            end--;
        }
        return end;
    }

    private static boolean isLineEnd(byte character) {
        return character == '\n' || character == '\r';
    }

    private static boolean isBlank(byte[] text, int from, int to) {
        return Vector.lengthOf(Blanks.strip(text, Vector.span(from, to - from))) == 0;
    }

    String textOf(Block block, int start) {
        int end = rowEnds.find(block, start);
        return block.text(firstCharacter(block.bytes(), start, end), end);
    }

    /** The text within each column's width, with its padding. */
    List<String> cellsOf(Block block, int start) {
        int end = rowEnds.find(block, start);
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            int from = offsetOf(block, start, column);
            cells.add(block.text(from, ruler.skip(block.bytes(), from, fields[column].width(), end)));
        }
        return cells;
    }

    @Override
    public int offsetOf(Block block, int rowStart, int column) {
        int end = rowEnds.find(block, rowStart);
        return ruler.skip(block.bytes(), firstCharacter(block.bytes(), rowStart, end), fields[column].start(), end);
    }

    @Override
    public RowEnds rowEnds() {
        return rowEnds;
    }

    @Override
    public int[] slotOfEachColumn() {
        return IntStream.range(0, fields.length).toArray();
    }

    @Override
    public DotDoubt dotDoubt() {
        return DotDoubt.FEWER_PLACES;
    }
}
