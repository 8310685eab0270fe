package dev.tributary.component.xml;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.FileSourceOperator;
import dev.tributary.component.source.Origin;
import dev.tributary.component.xml.parse.PlainXml;
import dev.tributary.component.xml.parse.XmlCutter;
import dev.tributary.component.xml.parse.XmlEvents;
import dev.tributary.component.xml.parse.XmlFile;
import dev.tributary.component.xml.parse.XmlPiece;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.Spool;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one XML file. For as far as it can be cut, the workers parse its pieces. The rest is one stream,
 * which the driver parses while the workers convert.
 */
final class XmlFileReader implements FileSourceOperator.Reader {
    private final XmlFiles files;
    private final XmlFile file;
    private final PathTree tree;
    private final ColumnReader columns;
    private final boolean keepsMarkup;
    private final Limits limits;

    /** Each task gives what the driver must do when its turn comes. */
    private final WorkAhead<Runnable> ahead;

    private final Spool waiting;
    private final XmlRows restRows;
    private @Nullable XmlCutter cutter;
    private @Nullable XmlScanner restScanner;
    private XmlPiece rest = new XmlPiece(new byte[0], 0, 0, 0);
    private boolean allParsed;

    /** Where the piece whose turn it is begins in the file. */
    private Position start;

    private long rowCount;

    XmlFileReader(XmlFiles files, XmlFile file) {
        this.files = files;
        this.file = file;
        XmlSource source = files.source;
        Resources resources = files.context.resources();
        tree = new PathTree(source.rows(), files.columns);
        columns = new ColumnReader(
                files.columns, source.file().style(), source.file().nullText());
        keepsMarkup = source.checks().errors().redirects();
        limits = resources.limits();

        start = new Position(file.shown, 1, 1);
        if (limits.threads() > 1 && tree.deepestCut() > 0 && file.canBeCutAt(limits.batchBytes())) {
            int rows = Math.min(limits.batchRows(), 1 + limits.batchBytes() / (2 * Long.BYTES * files.columns.size()));
            cutter = new XmlCutter(file.rewind(), tree.deepestCut(), tree.rowDepth(), limits.batchBytes(), rows);
        }
        ahead = resources.workAhead();
        waiting = new Spool(XmlRows.typesOfWaiting(tree), resources);
        restRows = new XmlRows(tree, limits, waiting::add, waiting::poll);
    }

    @Override
    public long bytesRead() {
        return file.bytesRead();
    }

    @Override
    public boolean advance() {
        if (restScanner == null && cutter != null && submitPiece(cutter)) {
            return true;
        }
        XmlRows.Chunk chunk = restRows.poll();
        if (chunk != null) {
            ahead.submit(chunk.text().valueBytes(), () -> convert(chunk, rest), Runnable::run);
        } else if (!allParsed) {
            parseRest();
        } else {
            ahead.drain(Runnable::run);
            files.check(file.shown, tree, rowCount);
            return false;
        }
        return true;
    }

    private boolean submitPiece(XmlCutter pieces) {
        try {
            XmlPiece piece = pieces.next();
            if (piece == null) {
                rest = pieces.rest();
            } else {
                ahead.submit(piece.text().length, () -> parse(piece), Runnable::run);
            }
            return piece != null;
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + file.shown, failure);
        }
    }

    private void parseRest() {
        if (restScanner == null) {
            ahead.drain(Runnable::run);
        }
        try {
            if (restScanner == null) {
                XmlEvents events = cutter == null ? file.events : file.parseOnFrom(rest);
                restScanner = new XmlScanner(events, tree, restRows, keepsMarkup, 0);
            }
            allParsed = !restScanner.advance();
        } catch (RunFailure failure) {
            ahead.drain(Runnable::run);
            throw inFile(failure, rest);
        }
        restRows.flush();
    }

    private Runnable parse(XmlPiece piece) {
        List<Runnable> steps = new ArrayList<>();
        if (file.suitsPlainXml()) {
            try {
                scan(new PlainXml(piece.text(), piece.root(), file.shown), piece, steps);
            } catch (PlainXml.Unusual | RunFailure leftToParser) {
                steps.clear();
            }
        }
        if (steps.isEmpty()) {
            try {
                scan(file.parse(piece.stream()), piece, steps);
            } catch (RunFailure failure) {
                // The rows before it come first, since one of them may be at fault too.
                steps.add(() -> {
                    throw inFile(failure, piece);
                });
            }
        }
        return () -> steps.forEach(Runnable::run);
    }

    private void scan(XmlEvents events, XmlPiece piece, List<Runnable> steps) {
        PathTree met = tree.blank();
        Deque<Batch> held = new ArrayDeque<>();
        XmlRows rows = new XmlRows(met, limits, held::add, held::poll);
        XmlScanner scanner = new XmlScanner(events, met, rows, keepsMarkup, piece.openAtEnd());
        for (boolean more = true; more; ) {
            more = scanner.advance();
            rows.flush();
            for (XmlRows.Chunk chunk = rows.poll(); chunk != null; chunk = rows.poll()) {
                steps.add(convert(chunk, piece));
            }
        }
        Position end = scanner.lastMark();
        steps.add(() -> {
            tree.absorb(met);
            start = piece.inFile(end, start);
        });
    }

    private Runnable convert(XmlRows.Chunk chunk, XmlPiece piece) {
        List<RowFault> faults = chunk.faults();
        Batch values = columns.read(chunk.text(), ColumnReader.Quoting.NONE, faults);
        return () -> {
            rowCount += values.size();
            files.output.emit(values, faults, new PieceOrigin(chunk, piece, start));
        };
    }

    private RunFailure inFile(RunFailure failure, XmlPiece piece) {
        Position place = failure.position();
        return place == null || place.line() == 0
                ? failure
                : new RunFailure(failure.kind(), piece.inFile(place, start), failure.reason());
    }

    private record PieceOrigin(XmlRows.Chunk rows, XmlPiece piece, Position start) implements Origin {
        @Override
        public Position positionOf(int row, int column) {
            return piece.inFile(
                    new Position(
                            source(), rows.lines().getLong(row), rows.columns().getLong(row)),
                    start);
        }

        @Override
        public String textOf(int row) {
            return rows.markup().getString(row);
        }

        @Override
        public String source() {
            return start.file();
        }
    }

    @Override
    public void close() {
        ahead.close();
        waiting.close();
        file.close();
    }
}
