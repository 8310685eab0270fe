package dev.tributary.excel.cells;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open workbook of any format. Only the driver calls it. */
public interface Workbook extends AutoCloseable {
    /** {@code hasCells} is false for a chart or a macro sheet. */
    record Sheet(int index, String name, boolean isVisible, boolean hasCells) {}

    /** {@code scope} is the sheet that the name belongs to, and {@code target} is null unless it is one block of cells. */
    record Name(
            String name, @Nullable Sheet scope, @Nullable Range target) {}

    /** The rows of a sheet, a few at a time. */
    interface Blocks {
        /** Reads a block, and gives the work that is left to do on it, for any thread. Null at the end. */
        @Nullable
        Supplier<Cells> next();
    }

    /** Is told what a sheet says of its cells, some of it only after the last of them. */
    interface Remarks {
        void merged(Area cells);

        /** The saved results of its formulas are marked as out of date. */
        default void stale() {}

        /** Its writer saves 0 for a result that it does not know. */
        default void zerosAreStale() {}
    }

    List<Sheet> sheets();

    /** The defined names and the tables. */
    List<Name> names();

    NumberFormats formats();

    DateSystem dates();

    /** To be used once {@link #read} has been called. */
    SharedStrings strings();

    /** The cells in the area's columns. */
    Blocks read(Sheet sheet, Area area, Remarks remarks);

    @Override
    void close();
}
