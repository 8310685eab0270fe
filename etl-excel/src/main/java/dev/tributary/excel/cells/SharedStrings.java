package dev.tributary.excel.cells;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's table of strings, as UTF-8 within the memory budget and on disk beyond it. Its pages are so small that one
 * which has spilled is cheap to fetch for a single cell. The driver adds them all; then any thread may read them.
 */
public final class SharedStrings implements AutoCloseable {
    private static final int PER_PAGE = 64;
    private static final int PAGE_OVERHEAD = 64;

    /** A page begins with the offset of each string, and that of its own end. */
    private static final int OFFSETS = (PER_PAGE + 1) * Integer.BYTES;

    /** Each a RowBlock or its Extent. Both are immutable, so a worker may see either while the driver spills. */
    private final List<Object> pages = new ArrayList<>();

    private final MemoryBudget.Reservation memory;
    private final Resources resources;
    private final BitSet empty = new BitSet();
    private final Utf8Buffer page = new Utf8Buffer(4096);
    private volatile @Nullable SpillFile file;
    private @Nullable BooleanSupplier unread = () -> false;
    private int spilled;
    private int size;

    SharedStrings(Resources resources) {
        this.resources = resources;
        memory = resources.memory().spillable(this::spill);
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
        empty.set(size, Vector.lengthOf(span) == 0);
        if (++size % PER_PAGE == 0) {
            endPage();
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
                endPage();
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

    long copy(int index, Utf8Buffer to) {
        Object kept = pages.get(index / PER_PAGE);
        byte[] bytes =
                (kept instanceof RowBlock held ? held : requireNonNull(file).load((SpillFile.Extent) kept)).bytes();
        int slot = index % PER_PAGE * Integer.BYTES;
        int from = Words.getInt(bytes, slot);
        return to.append(bytes, from, Words.getInt(bytes, slot + Integer.BYTES) - from);
    }

    private void endPage() {
        memory.reserve(page.length() + PAGE_OVERHEAD);
        pages.add(new RowBlock(Arrays.copyOf(page.bytes(), page.length() + Words.PADDING), page.length(), 0));
    }

    private void spill() {
        SpillFile target = file == null ? new SpillFile(resources) : file;
        file = target;
        for (; spilled < pages.size(); spilled++) {
            pages.set(spilled, target.append((RowBlock) pages.get(spilled)));
        }
        memory.releaseAll();
    }

    @Override
    public void close() {
        memory.close();
        if (file != null) {
            file.close();
        }
    }
}
