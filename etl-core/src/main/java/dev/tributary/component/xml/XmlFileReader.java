package dev.tributary.component.xml;

import dev.tributary.component.source.SourceOutput;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.Spool;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one XML file: as {@link XmlPieces} for as far as that goes, and from there on as one stream, which
 * the driver parses while the workers convert.
 */
final class XmlFileReader implements AutoCloseable {
    private final XmlReading reading;
    private final XmlFile file;
    private final SourceOutput output;
    private final @Nullable XmlPieces pieces;
    private final Spool waiting;
    private final XmlRows rows;
    private final WorkAhead<ConvertedRows> converting;
    private XmlPiece.Shift shift;
    private @Nullable XmlScanner scanner;
    private boolean allParsed;

    XmlFileReader(XmlReading reading, Resources resources, SourceOutput output) {
        this.reading = reading;
        file = reading.file();
        PathTree tree = reading.tree();
        this.output = output;
        pieces = XmlPieces.suit(file, tree, resources.limits()) ? new XmlPieces(reading, resources, output) : null;
        waiting = new Spool(XmlRows.typesOfWaiting(tree), resources);
        rows = new XmlRows(tree, resources.limits(), waiting::add, waiting::poll);
        converting = resources.workAhead();
        shift = new XmlPiece.Shift(0, new Position(file.shown, 1, 1));
    }

    long rowCount() {
        return rows.count() + (pieces == null ? 0 : pieces.rowCount());
    }

    /** Returns false once every row has been emitted. */
    boolean advance() {
        if (scanner == null && pieces != null && pieces.advance()) {
            return true;
        }
        XmlRows.Chunk chunk = rows.poll();
        if (chunk != null) {
            converting.submit(chunk.text().valueBytes(), () -> ConvertedRows.of(chunk, reading.columns()), this::emit);
        } else if (!allParsed) {
            parse();
        } else {
            converting.drain(this::emit);
            return false;
        }
        return true;
    }

    private void parse() {
        try {
            if (scanner == null) {
                scanner = new XmlScanner(
                        pieces == null ? file.events : restOf(pieces), reading.tree(), rows, reading.keepsMarkup(), 0);
            }
            allParsed = !scanner.advance();
        } catch (RunFailure failure) {
            converting.drain(this::emit);
            throw shift.apply(failure);
        }
        rows.flush();
    }

    private XmlEvents restOf(XmlPieces done) {
        shift = done.shiftOfRest();
        return done.rest();
    }

    private void emit(ConvertedRows converted) {
        converted.emit(output, shift);
    }

    @Override
    public void close() {
        if (pieces != null) {
            pieces.close();
        }
        converting.close();
        waiting.close();
        file.close();
    }
}
