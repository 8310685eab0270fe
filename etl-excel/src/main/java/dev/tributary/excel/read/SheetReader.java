package dev.tributary.excel.read;

import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet. The driver inflates while the workers scan and convert, and the results are taken in order. */
final class SheetReader implements AutoCloseable {
    private final Workbook.Blocks blocks;
    private final RowNumbering order;
    private final RowConverter converter;
    private final SheetOutput output;
    private final WorkAhead<RowConverter.Rows> converting;
    private final int blockBytes;
    private RowConverter.@Nullable Rows unfinished;
    private boolean allRead;
    private boolean isPastRange;

    SheetReader(
            Workbook.Blocks blocks,
            RowNumbering order,
            RowConverter converter,
            SheetOutput output,
            Resources resources) {
        this.blocks = blocks;
        this.order = order;
        this.converter = converter;
        this.output = output;
        converting = resources.workAhead();
        blockBytes = resources.limits().batchBytes();
    }

    /**
     * Emits about one block, and returns false at the end of the sheet. Blocks past the range are still scanned, or
     * where they are cut would decide what damage is found, and a wanted row that is stored late would be lost.
     */
    boolean advance() {
        RowConverter.Rows rows =
                unfinished == null ? takeNext() : converter.convert(unfinished.cells(), unfinished.end());
        if (rows == null) {
            output.finish();
            return false;
        }
        isPastRange = isPastRange || !output.add(rows);
        unfinished = !isPastRange && rows.end() < rows.cells().rows() ? rows : null;
        return true;
    }

    private RowConverter.@Nullable Rows takeNext() {
        while (!allRead && !converting.isFull()) {
            Supplier<Cells> block = blocks.next();
            allRead = block == null;
            if (block != null) {
                boolean isWanted = !isPastRange;
                converting.submit(blockBytes, () -> {
                    Cells cells = block.get();
                    return converter.convert(cells, isWanted ? 0 : cells.rows());
                });
            }
        }
        if (converting.isEmpty()) {
            return null;
        }
        RowConverter.Rows rows = converting.take();
        order.add(rows.cells());
        return rows;
    }

    @Override
    public void close() {
        converting.close();
    }
}
