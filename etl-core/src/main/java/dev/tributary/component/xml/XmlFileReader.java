package dev.tributary.component.xml;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Position;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import java.util.ArrayList;
import java.util.List;

/** Reads the rows of one XML file. The driver parses, while the workers convert what it has parsed. */
final class XmlFileReader implements AutoCloseable {
    private final XmlFile file;
    private final XmlRows rows;
    private final XmlScanner scanner;
    private final ColumnReader columns;
    private final SourceOutput output;
    private final WorkAhead<Converted> converting;
    private boolean allParsed;

    private record Converted(Batch values, List<RowFault> faults, XmlRows.Chunk chunk, String source)
            implements Origin {
        @Override
        public Position positionOf(int row, int column) {
            return new Position(
                    source, chunk.lines().getLong(row), chunk.columns().getLong(row));
        }

        @Override
        public String textOf(int row) {
            return chunk.markup().getString(row);
        }
    }

    XmlFileReader(
            XmlFile file,
            PathTree tree,
            ColumnReader columns,
            boolean keepsMarkup,
            Resources resources,
            SourceOutput output) {
        this.file = file;
        this.columns = columns;
        this.output = output;
        rows = new XmlRows(tree, resources);
        scanner = new XmlScanner(file, tree, rows, keepsMarkup);
        converting = resources.workAhead();
    }

    long rowCount() {
        return rows.count();
    }

    /** Returns false once every row has been emitted. */
    boolean advance() {
        XmlRows.Chunk chunk = rows.poll();
        if (chunk != null) {
            converting.submit(chunk.text().valueBytes(), () -> convert(chunk), this::emit);
        } else if (!allParsed) {
            allParsed = !scanner.advance();
            rows.flush();
        } else {
            converting.drain(this::emit);
            return false;
        }
        return true;
    }

    private Converted convert(XmlRows.Chunk chunk) {
        List<RowFault> faults = new ArrayList<>();
        for (int column = 0; column < chunk.text().width(); column++) {
            Vector troubles = chunk.troubles().column(column);
            for (int row = 0; row < troubles.size(); row++) {
                if (!troubles.isNull(row)) {
                    faults.add(new RowFault(row, column, ErrorCode.CONVERSION, troubles.getString(row), null));
                }
            }
        }
        return new Converted(columns.read(chunk.text(), ColumnReader.Quoting.NONE, faults), faults, chunk, file.shown);
    }

    private void emit(Converted converted) {
        output.emit(converted.values, converted.faults, converted);
    }

    @Override
    public void close() {
        converting.close();
        rows.close();
        file.close();
    }
}
