package dev.tributary.component.xml;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.List;

/** Rows in their declared types, with the text that they came from. */
record ConvertedRows(Batch values, List<RowFault> faults, XmlRows.Chunk chunk) {
    /** Safe for any thread. */
    static ConvertedRows of(XmlRows.Chunk chunk, ColumnReader columns) {
        List<RowFault> faults = new ArrayList<>();
        for (int column = 0; column < chunk.text().width(); column++) {
            Vector troubles = chunk.troubles().column(column);
            for (int row = 0; row < troubles.size(); row++) {
                if (!troubles.isNull(row)) {
                    faults.add(new RowFault(row, column, ErrorCode.CONVERSION, troubles.getString(row), null));
                }
            }
        }
        return new ConvertedRows(columns.read(chunk.text(), ColumnReader.Quoting.NONE, faults), faults, chunk);
    }

    void emit(SourceOutput output, XmlPiece.Shift shift) {
        output.emit(values, faults, new Origin() {
            @Override
            public Position positionOf(int row, int column) {
                return shift.apply(new Position(
                        source(), chunk.lines().getLong(row), chunk.columns().getLong(row)));
            }

            @Override
            public String textOf(int row) {
                return chunk.markup().getString(row);
            }

            @Override
            public String source() {
                return shift.start().file();
            }
        });
    }
}
