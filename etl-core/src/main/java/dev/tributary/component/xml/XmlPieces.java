package dev.tributary.component.xml;

import dev.tributary.component.source.SourceOutput;
import dev.tributary.data.Batch;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a file on the workers, for as far as it can be cut. */
final class XmlPieces implements AutoCloseable {
    private final XmlReading reading;
    private final XmlFile file;
    private final Limits limits;
    private final SourceOutput output;
    private final InputStream bytes;
    private final XmlCutter cutter;
    private final boolean mayBePlain;
    private final WorkAhead<Parsed> parsing;
    private Position nextStart;
    private long rowCount;

    /** Places are the piece's own. With a failure, {@code rows} are some of those before it. */
    private record Parsed(
            XmlPiece piece,
            PathTree met,
            List<ConvertedRows> rows,
            Position end,
            @Nullable RunFailure failure) {}

    XmlPieces(XmlReading reading, Resources resources, SourceOutput output) {
        this.reading = reading;
        file = reading.file();
        PathTree tree = reading.tree();
        this.output = output;
        limits = resources.limits();
        int rows = Math.min(limits.batchRows(), 1 + limits.batchBytes() / (2 * Long.BYTES * tree.captures.size()));
        bytes = file.rewind();
        cutter = new XmlCutter(bytes, tree.deepestCut(), tree.rowDepth(), limits.batchBytes(), rows);
        mayBePlain = file.suitsPlainXml();
        parsing = resources.workAhead();
        nextStart = new Position(file.shown, 1, 1);
    }

    static boolean suit(XmlFile file, PathTree tree, Limits limits) {
        return limits.threads() > 1 && tree.deepestCut() > 0 && file.canBeCutAt(limits.batchBytes());
    }

    long rowCount() {
        return rowCount;
    }

    /** Returns false once only the {@link #rest} is left. */
    boolean advance() {
        XmlPiece piece;
        try {
            piece = cutter.next();
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + file.shown, failure);
        }
        if (piece == null) {
            parsing.drain(this::emit);
        } else {
            parsing.submit(piece.text().length, () -> parse(piece), this::emit);
        }
        return piece != null;
    }

    XmlEvents rest() {
        return file.parse(new SequenceInputStream(cutter.rest().stream(), bytes));
    }

    XmlPiece.Shift shiftOfRest() {
        return cutter.rest().beginningAt(nextStart);
    }

    private Parsed parse(XmlPiece piece) {
        try {
            if (mayBePlain) {
                Parsed plain = parse(piece, () -> new PlainXml(piece.text(), piece.root(), file.shown));
                if (plain.failure == null) {
                    return plain;
                }
            }
        } catch (PlainXml.Unusual unusual) {
            // The parser knows what to make of it.
        }
        return parse(piece, () -> file.parse(piece.stream()));
    }

    private Parsed parse(XmlPiece piece, Supplier<XmlEvents> events) {
        PathTree met = reading.tree().blank();
        List<ConvertedRows> converted = new ArrayList<>();
        Deque<Batch> waiting = new ArrayDeque<>();
        XmlRows rows = new XmlRows(met, limits, waiting::add, waiting::poll);
        try {
            XmlScanner scanner = new XmlScanner(events.get(), met, rows, reading.keepsMarkup(), piece.openAtEnd());
            for (boolean more = true; more; ) {
                more = scanner.advance();
                rows.flush();
                for (XmlRows.Chunk chunk = rows.poll(); chunk != null; chunk = rows.poll()) {
                    converted.add(ConvertedRows.of(chunk, reading.columns()));
                }
            }
            return new Parsed(piece, met, converted, scanner.lastMark(), null);
        } catch (RunFailure failure) {
            return new Parsed(piece, met, converted, Position.of(file.shown), failure);
        }
    }

    private void emit(Parsed parsed) {
        XmlPiece.Shift shift = parsed.piece.beginningAt(nextStart);
        for (ConvertedRows rows : parsed.rows) {
            rowCount += rows.values().size();
            rows.emit(output, shift);
        }
        if (parsed.failure != null) {
            throw shift.apply(parsed.failure);
        }
        reading.tree().absorb(parsed.met);
        nextStart = shift.apply(parsed.end);
    }

    @Override
    public void close() {
        parsing.close();
    }
}
