package dev.tributary.component.source;

import dev.tributary.data.OriginTable;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Position;

/** Where the rows of one batch came from. It is asked only during {@link SourceOutput#emit}, and of rows without a fault only for {@link #placeOf}. */
public interface Origin {
    /** The place of a value, or of its row for {@link RowFault#WHOLE_ROW}. */
    Position positionOf(int row, int column);

    /** The row as it stood at the source, without its line end. */
    String textOf(int row);

    /** The file as the glob matched it, or the table or address. */
    String source();

    /** The row's {@link OriginTable#place}, for a fault that is met after the source. */
    default long placeOf(int row) {
        Position position = positionOf(row, RowFault.WHOLE_ROW);
        return OriginTable.place(position.line(), position.column());
    }

    /** Puts such a place in words. It is kept for all the rows of this {@link #source}. */
    default OriginTable.Entry places() {
        String source = source();
        return (line, column, schema, row) -> new Position(source, line, column).inSentence();
    }
}
