package dev.tributary.component.source;

import dev.tributary.diagnostic.Position;

/** Where the rows of one batch came from. Asked only about rows at fault. */
public interface Origin {
    /** The place of a value, or of its row for {@link dev.tributary.data.RowFault#WHOLE_ROW}. */
    Position positionOf(int row, int column);

    /** The row as it stood at the source, without its line end. */
    String textOf(int row);

    /** The file as the glob matched it, or the table or address. */
    String source();
}
