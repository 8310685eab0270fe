package dev.tributary.component.excel.read;

import dev.tributary.component.excel.cells.Cells;
import dev.tributary.component.excel.cells.Workbook;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet. The driver inflates while the workers scan and convert, and the results are taken in order. */
final class SheetReader implements AutoCloseable {
    private final Workbook.Blocks blocks;
    private final RowConverter converter;
    private final SheetOutput output;
    private final WorkAhead<RowConverter.Rows> converting;
    private final int blockBytes;
    private RowConverter.@Nullable Rows unfinished;
    private boolean allRead;
    private int lastNumber;

    SheetReader(Workbook.Blocks blocks, RowConverter converter, SheetOutput output, Resources resources) {
        this.blocks = blocks;
        this.converter = converter;
        this.output = output;
        converting = resources.workAhead();
        blockBytes = resources.limits().batchBytes();
    }

    /** Emits about one block. False at the end of the sheet or the range. */
    boolean advance() {
        RowConverter.Rows rows =
                unfinished == null ? takeNext() : converter.convert(unfinished.cells(), unfinished.end());
        if (rows == null) {
            output.finish();
            return false;
        }
        unfinished = rows.end() < rows.cells().rows() ? rows : null;
        if (output.add(rows)) {
            return true;
        }
        output.finish();
        blocks.skipRest();
        return false;
    }

    private RowConverter.@Nullable Rows takeNext() {
        while (!allRead && !converting.isFull()) {
            Supplier<Cells> block = blocks.next();
            allRead = block == null;
            if (block != null) {
                converting.submit(blockBytes, () -> converter.convert(block.get(), 0));
            }
        }
        if (converting.isEmpty()) {
            return null;
        }
        RowConverter.Rows rows = converting.take();
        lastNumber = rows.cells().placeAfter(lastNumber);
        return rows;
    }

    @Override
    public void close() {
        converting.close();
    }
}
