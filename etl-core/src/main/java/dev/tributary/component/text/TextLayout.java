package dev.tributary.component.text;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.text.DotDoubt;
import java.util.BitSet;

/** How the rows of one text file are laid out, once its header has been read. Safe for any thread. */
public interface TextLayout {
    RowEnds rowEnds();

    /** Splits as many whole rows as it can into {@code rows}. The block may turn out not to begin with a row. */
    void split(Block block, TextRows rows);

    /**
     * The same values, perhaps with the text of their rows as a {@link dev.tributary.data.RawFields}. The {@code respelled}
     * columns would not be written as they stand there.
     */
    default Batch withText(Batch values, Vector lines, BitSet respelled) {
        return values;
    }

    /** The offset of a declared column's text in the row that begins at {@code rowStart}. */
    int offsetOf(Block block, int rowStart, int column);

    /** Which of the fields that are kept each declared column reads. */
    int[] slotOfEachColumn();

    default ColumnReader.Quoting quoting() {
        return ColumnReader.Quoting.NONE;
    }

    /** Where 1.234 has two readings, as far as the layout tells. */
    DotDoubt dotDoubt();
}
