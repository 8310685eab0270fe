package dev.tributary.excel.write;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.text.Digits;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.edit.NewSheet;
import dev.tributary.excel.parts.Styles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes batches as the XML of rows, and measures their columns. Safe for any thread. */
public final class RowFormatter {
    /** Room for a row's or a cell's tags. */
    private static final int MOST_MARKUP = 128;

    private static final Markup ROW = new Markup("<row r=\"");
    private static final Markup ROW_OPEN = new Markup("\">");
    private static final Markup ROW_END = new Markup("</row>");

    private final Schema schema;
    private final Markup[] references;
    private final ColumnWriter[] columns;
    private final ColumnWriter[] headings;

    /** {@code widths} are the characters of each column's longest value. */
    @SuppressWarnings("ArrayRecordComponent")
    record Xml(Utf8Buffer text, int[] widths) {}

    RowFormatter(Schema schema, Styles styles, DateSystem dates) {
        this.schema = schema;
        int bold = styles.header();
        InlineStrings texts = new InlineStrings(styles.plain(), styles.quoted(), styles.wrapped());
        references = IntStream.rangeClosed(1, schema.size())
                .mapToObj(column -> new Markup("<c r=\"" + Area.letters(column)))
                .toArray(Markup[]::new);
        columns = schema.types().stream()
                .map(type -> new ColumnWriter(type, styles, dates, texts))
                .toArray(ColumnWriter[]::new);
        headings = new ColumnWriter[schema.size()];
        Arrays.fill(headings, new ColumnWriter(Type.STRING, styles, dates, new InlineStrings(bold, bold, bold)));
    }

    Xml header() {
        Vector[] names = new Vector[schema.size()];
        for (int column = 0; column < names.length; column++) {
            VectorBuilder name = new VectorBuilder(1);
            name.appendString(schema.column(column).name());
            names[column] = name.build();
        }
        return format(headings, new Batch(1, names), 1, new Utf8Buffer(0));
    }

    Xml rows(Batch batch, int firstNumber, Utf8Buffer empty) {
        return format(columns, batch, firstNumber, empty);
    }

    private Xml format(ColumnWriter[] writers, Batch batch, int firstNumber, Utf8Buffer xml) {
        Vector[] texts = new Vector[writers.length];
        int[] widths = new int[writers.length];
        for (int column = 0; column < texts.length; column++) {
            texts[column] = writers[column].formatter.format(batch.column(column));
            widths[column] = widthOf(texts[column]);
        }
        byte[] number = new byte[2 * Words.PADDING];
        for (int row = 0; row < batch.size(); row++) {
            writeRow(writers, batch, texts, row, number, Digits.write(firstNumber + row, number, 0), xml);
        }
        return new Xml(xml, widths);
    }

    private void writeRow(
            ColumnWriter[] writers, Batch batch, Vector[] texts, int row, byte[] number, int digits, Utf8Buffer xml) {
        int room = MOST_MARKUP;
        for (Vector text : texts) {
            room += MOST_MARKUP + InlineStrings.GROWTH * text.length(row);
        }
        byte[] out = xml.room(room);
        long numberWord = Words.get(number, 0);
        int at = ROW.write(out, xml.length());
        Words.put(out, at, numberWord);
        at = ROW_OPEN.write(out, at + digits);
        for (int column = 0; column < writers.length; column++) {
            if (!texts[column].isNull(row)) {
                at = references[column].write(out, at);
                Words.put(out, at, numberWord);
                at = writers[column].write(batch.column(column), texts[column], row, out, at + digits);
            }
        }
        xml.endAt(ROW_END.write(out, at));
    }

    private static int widthOf(Vector text) {
        int widest = 0;
        for (int row = 0; row < text.size() && widest < NewSheet.WIDEST; row++) {
            if (text.length(row) > widest) {
                widest = Math.max(widest, widthOf(text.bytes(), text.start(row), text.length(row)));
            }
        }
        return widest;
    }

    /** Of the longest line. Chinese, Japanese and Korean letters, and emoji, take two places. */
    private static int widthOf(byte[] utf8, int from, int length) {
        int widest = 0;
        for (int at = from, width = 0; at < from + length; at++) {
            int letter = utf8[at] & 0xFF;
            width = letter == '\n' ? 0 : width + (letter >= 0xE3 ? 2 : (letter & 0xC0) == 0x80 ? 0 : 1);
            widest = Math.max(widest, width);
        }
        return widest;
    }
}
