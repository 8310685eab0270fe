package dev.tributary.component.csv.spelling;

import dev.tributary.component.text.write.RowWriter;
import dev.tributary.data.Batch;
import dev.tributary.data.RawFields;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lays out rows as delimited text. NULL is an empty field. Safe for any thread. */
public final class CsvFormatter {
    private final CsvStyle style;
    private final List<Type> types;
    private final TextFormatter[] formatters;
    /** For the columns whose values may need quotes or escapes, which go through text. */
    private final @Nullable FieldWriter[] quoters;

    private final boolean mayCopyLines;
    private final byte[] delimiter;
    private final byte[] rowEnd;

    /** One column, or the raw text of several. */
    private record Piece(Vector values, int column, int width, boolean isRaw) {}

    public CsvFormatter(CsvStyle style, Schema schema, List<String> alwaysQuoted) {
        this.style = style;
        types = schema.types();
        delimiter = style.delimiter().utf8();
        rowEnd = style.rowDelimiter().utf8();
        mayCopyLines = alwaysQuoted.isEmpty() && style.escape() == Escape.NONE && !style.clashesWithValues();
        formatters = new TextFormatter[schema.size()];
        quoters = new FieldWriter[schema.size()];
        for (int column = 0; column < quoters.length; column++) {
            String name = schema.column(column).name();
            boolean always = alwaysQuoted.contains(name);
            boolean isText = schema.type(column).isText();
            formatters[column] = TextFormatter.of(schema.type(column));
            if (style.escape() != Escape.NONE) {
                quoters[column] = new CsvEscaper(style, schema.type(column), always);
            } else if (isText || always || style.clashesWithValues()) {
                quoters[column] = new CsvQuoter(style, name, isText && style.escapeFormulas(), always);
            }
        }
    }

    /** The text of each row without its end. The rows follow one another, with their ends, from the array's start. */
    Vector lines(Batch rows, IntFunction<byte[]> room) {
        Piece[] pieces = piecesOf(rows);
        byte[] out = room.apply(mostBytes(pieces, rows.size()));
        long[] spans = new long[rows.size()];
        for (int row = 0, at = 0; row < spans.length; row++) {
            int end = writeRow(pieces, row, out, at);
            spans[row] = Vector.span(at, end - at);
            at = put(rowEnd, out, end);
        }
        return new Vector(spans.length, spans, null, out);
    }

    public RowWriter.Text write(Batch rows, IntFunction<byte[]> room) {
        Vector lines = lines(rows, room);
        int last = rows.size() - 1;
        return new RowWriter.Text(lines.bytes(), last < 0 ? 0 : lines.start(last) + lines.length(last) + rowEnd.length);
    }

    private Piece[] piecesOf(Batch rows) {
        List<Piece> pieces = new ArrayList<>();
        for (int column = 0; column < formatters.length; column += pieces.get(pieces.size() - 1).width) {
            RawFields raw = mayCopyLines ? rows.rawFieldsAt(column, types, this::isSpelledAlike) : null;
            if (raw != null) {
                pieces.add(new Piece(raw.rows(), column, raw.width(), true));
            } else {
                Vector values = rows.column(column);
                pieces.add(new Piece(
                        quoters[column] == null ? values : formatters[column].format(values), column, 1, false));
            }
        }
        return pieces.toArray(new Piece[0]);
    }

    private boolean isSpelledAlike(RawFields raw) {
        return raw instanceof CsvLines lines && style.spellsLike(lines.style);
    }

    private int mostBytes(Piece[] pieces, int rows) {
        long room = Words.PADDING + (long) rows * (rowEnd.length + (long) formatters.length * delimiter.length);
        for (Piece piece : pieces) {
            if (piece.isRaw) {
                room += piece.values.byteCount();
            } else if (quoters[piece.column] != null) {
                room += FieldWriter.mostBytes(piece.values.byteCount(), rows);
            } else {
                room += formatters[piece.column].mostBytes(piece.values);
            }
        }
        return Math.toIntExact(room);
    }

    private int writeRow(Piece[] pieces, int row, byte[] out, int start) {
        int at = start;
        for (Piece piece : pieces) {
            at = put(delimiter, out, piece.isRaw ? copy(piece, row, out, at) : write(piece, row, out, at));
        }
        return at - delimiter.length;
    }

    private int copy(Piece piece, int row, byte[] out, int at) {
        int length = piece.values.length(row);
        if (length == 0) {
            Arrays.fill(out, at, at + piece.width - 1, delimiter[0]);
            return at + piece.width - 1;
        }
        System.arraycopy(piece.values.bytes(), piece.values.start(row), out, at, length);
        return at + length;
    }

    private int write(Piece piece, int row, byte[] out, int at) {
        FieldWriter quoter = quoters[piece.column];
        if (piece.values.isNull(row)) {
            return quoter == null ? at : quoter.writeNull(out, at);
        }
        return quoter == null
                ? formatters[piece.column].write(piece.values, row, out, at)
                : quoter.write(piece.values, row, out, at);
    }

    private static int put(byte[] separator, byte[] out, int at) {
        out[at] = separator[0];
        if (separator.length > 1) {
            System.arraycopy(separator, 0, out, at, separator.length);
        }
        return at + separator.length;
    }
}
