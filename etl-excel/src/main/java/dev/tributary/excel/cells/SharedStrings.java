package dev.tributary.excel.cells;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.RowBlock;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A workbook's table of strings, as UTF-8 in pages so small that one which has spilled is cheap to fetch for a single cell. */
public final class SharedStrings implements AutoCloseable {
    private static final int PER_PAGE = 64;

    /** A page begins with the offset of each string, and that of its own end. */
    private static final int OFFSETS = (PER_PAGE + 1) * Integer.BYTES;

    private final BlockStore pages;
    private final BitSet empty = new BitSet();
    private final Utf8Buffer page = new Utf8Buffer(4096);
    private int size;
    private @Nullable BooleanSupplier unread = () -> false;

    public SharedStrings(Resources resources) {
        pages = new BlockStore(resources);
    }

    /** {@code text} must be padded. */
    public void add(byte[] text, long span) {
        int slot = size % PER_PAGE;
        if (slot == 0) {
            page.endAt(OFFSETS);
            Words.putInt(page.bytes(), 0, OFFSETS);
        }
        page.append(text, Vector.startOf(span), Vector.lengthOf(span));
        Words.putInt(page.bytes(), (slot + 1) * Integer.BYTES, page.length());
        if (Vector.lengthOf(span) == 0) {
            empty.set(size);
        }
        if (++size % PER_PAGE == 0) {
            store();
        }
    }

    /** {@code more} adds a few strings, or returns false at their end. It is called only for as far as cells need it. */
    public void addOnDemand(BooleanSupplier more) {
        unread = more;
    }

    /** Completes the table. Until then, only the driver may use it. */
    public void addRest() {
        addUpTo(Integer.MAX_VALUE);
    }

    private void addUpTo(int index) {
        while (unread != null && index / PER_PAGE >= pages.size()) {
            if (!unread.getAsBoolean()) {
                unread = null;
                if (size % PER_PAGE != 0) {
                    store();
                }
            }
        }
    }

    /** Adds a cell that refers to a string, or returns false if there is no such string. */
    public boolean addCell(Cells cells, int column, int index) {
        addUpTo(index);
        if (index < 0 || index >= size) {
            return false;
        }
        cells.add(column, Cells.Kind.SHARED, 0, index, empty.get(index));
        return true;
    }

    public long copy(int index, Utf8Buffer to) {
        byte[] bytes = pages.get(index / PER_PAGE).bytes();
        int slot = index % PER_PAGE * Integer.BYTES;
        int from = Words.getInt(bytes, slot);
        return to.append(bytes, from, Words.getInt(bytes, slot + Integer.BYTES) - from);
    }

    private void store() {
        pages.add(new RowBlock(Arrays.copyOf(page.bytes(), page.length() + Words.PADDING), page.length(), 0));
    }

    @Override
    public void close() {
        pages.close();
    }
}
