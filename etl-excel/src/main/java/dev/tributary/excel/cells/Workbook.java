package dev.tributary.excel.cells;

import dev.tributary.runtime.Resources;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An open workbook of any format. Only the driver calls it, but the workers may use its formats and strings. */
public abstract class Workbook implements Closeable {
    /** The file, as messages give it. */
    public final String shown;

    public final List<Sheet> sheets = new ArrayList<>();
    public final NumberFormats formats = new NumberFormats();

    /** To be used once {@link #read} has been called. */
    public final SharedStrings strings;

    protected final FileChannel file;
    protected final Resources resources;
    protected DateSystem dates = DateSystem.FROM_1900;

    /** {@code hasCells} is false for a chart or a macro sheet. */
    public record Sheet(int index, String name, boolean isVisible, boolean hasCells) {}

    /** {@code scope} is the sheet that the name belongs to, and {@code target} is null unless it is one block of cells. */
    public record Name(
            String name, @Nullable Sheet scope, @Nullable Range target) {}

    /** The rows of a sheet, a few at a time. */
    public interface Blocks {
        /** Reads a block, and gives the work that is left to do on it, for any thread. Null at the end. */
        @Nullable
        Supplier<Cells> next();
    }

    /** Is told what a sheet says of its cells, some of it only after the last of them. */
    public interface Remarks {
        void merged(Area cells);

        /** The saved results of its formulas are marked as out of date. */
        default void stale() {}

        /** Its writer saves 0 for a result that it does not know. */
        default void zerosAreStale() {}
    }

    /** Closing the workbook closes the file. */
    protected Workbook(FileChannel file, String shown, Resources resources) {
        this.file = file;
        this.shown = shown;
        this.resources = resources;
        strings = new SharedStrings(resources);
    }

    /** Reads all that is not in a sheet. Call this first. */
    public abstract void describe() throws IOException;

    /** The defined names and the tables. */
    public abstract List<Name> names();

    /** The cells in the area's columns. */
    public abstract Blocks read(Sheet sheet, Area area, Remarks remarks);

    /** The sheets that have cells and are not hidden. */
    public List<Sheet> visibleSheets() {
        return sheets.stream()
                .filter(sheet -> sheet.isVisible && sheet.hasCells)
                .toList();
    }

    public DateSystem dates() {
        return dates;
    }

    @Override
    public void close() {
        strings.close();
        IOUtils.closeQuietly(file);
    }
}
