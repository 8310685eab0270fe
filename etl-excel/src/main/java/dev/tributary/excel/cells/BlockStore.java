package dev.tributary.excel.cells;

import static java.util.Objects.requireNonNull;

import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.SpillFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbered blocks, held within the memory budget and on disk beyond it. The driver adds them all; then any thread may get them. */
public final class BlockStore implements AutoCloseable {
    private static final int OVERHEAD = 64;

    private final Resources resources;
    private final MemoryBudget.Reservation memory;

    /** Each a RowBlock or its Extent. Both are immutable, so a worker may see either while the driver spills. */
    private final List<Object> blocks = new ArrayList<>();

    private volatile @Nullable SpillFile file;
    private int spilled;

    public BlockStore(Resources resources) {
        this.resources = resources;
        memory = resources.memory().spillable(this::spill);
    }

    public void add(RowBlock block) {
        memory.reserve(block.bytes().length + OVERHEAD);
        blocks.add(block);
    }

    public int size() {
        return blocks.size();
    }

    public RowBlock get(int index) {
        Object block = blocks.get(index);
        return block instanceof RowBlock held ? held : requireNonNull(file).load((SpillFile.Extent) block);
    }

    private void spill() {
        SpillFile target = file == null ? new SpillFile(resources) : file;
        file = target;
        for (; spilled < blocks.size(); spilled++) {
            blocks.set(spilled, target.append(get(spilled)));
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
