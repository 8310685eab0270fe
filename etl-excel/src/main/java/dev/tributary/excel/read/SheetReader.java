package dev.tributary.excel.read;

import dev.tributary.component.source.FileSourceOperator;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.layout.RowNumbering;
import dev.tributary.excel.layout.SelectedSheet;
import dev.tributary.excel.layout.SheetTop;
import dev.tributary.excel.layout.TableLayout;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.storage.StoredFile;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet. The driver inflates while the workers scan and convert, and the results are taken in order. */
final class SheetReader implements FileSourceOperator.Reader {
    private final Workbook workbook;
    private final Workbook.Blocks blocks;
    private final RowNumbering order;
    private final RowConverter converter;
    private final SheetOutput output;
    private final WorkAhead<RowConverter.Rows> converting;
    private final int blockBytes;
    private RowConverter.@Nullable Rows unfinished;
    private boolean allRead;
    private boolean isPastRange;

    static SheetReader open(StoredFile file, CellConversion conversion, OperatorContext context, SourceOutput output) {
        Workbook workbook = WorkbookFile.open(file, context.resources());
        try {
            return new SheetReader(workbook, conversion, context, output);
        } catch (RuntimeException failure) {
            workbook.close();
            throw failure;
        }
    }

    private SheetReader(Workbook workbook, CellConversion conversion, OperatorContext context, SourceOutput rows) {
        this.workbook = workbook;
        ExcelSource source = conversion.source;
        Resources resources = context.resources();
        SelectedSheet sheet = SelectedSheet.in(
                workbook, source.cells().sheet(), source.cells().range());
        SheetTop top = new SheetTop(sheet, source.cells(), source.table());
        workbook.strings.addRest();
        List<String> names =
                conversion.columns.stream().map(SourceColumn::nameAtSource).toList();
        TableLayout layout = top.layOut(names, !source.columns().isEmpty(), context::log);
        blocks = top.blocks(layout);
        order = new RowNumbering(sheet);
        converter = new RowConverter(workbook, conversion, layout, resources.limits());
        output = new SheetOutput(sheet, layout, source.table(), top.remarks, context, rows);
        converting = resources.workAhead();
        blockBytes = resources.limits().batchBytes();
    }

    /**
     * Emits about one block, and returns false at the end of the sheet. Blocks past the range are still scanned, or
     * where they are cut would decide what damage is found, and a wanted row that is stored late would be lost.
     */
    @Override
    public boolean advance() {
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
        workbook.close();
    }
}
