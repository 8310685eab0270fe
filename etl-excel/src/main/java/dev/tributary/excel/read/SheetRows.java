package dev.tributary.excel.read;

import dev.tributary.component.source.SheetSource;
import dev.tributary.component.source.TopRow;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.layout.SheetOptions;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Resources;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The cells of a workbook whose layout is not known yet, as text. */
public final class SheetRows implements SheetSource.Sheets {
    private final Workbook workbook;
    private final String file;
    private final SheetOptions options;

    private SheetRows(Workbook workbook, String file, SheetOptions options) {
        this.options = options;
        this.workbook = workbook;
        this.file = file;
    }

    public static <T> T open(
            Glob.Match file, SheetOptions options, Environment environment, Function<SheetSource.Sheets, T> look) {
        try (WorkbookFile opened =
                WorkbookFile.open(file, new Resources(environment.session().limits()))) {
            return look.apply(new SheetRows(opened.workbook(), file.shown(), options));
        }
    }

    @Override
    public List<String> names() {
        return workbook.sheets().stream()
                .filter(sheet -> sheet.isVisible() && sheet.hasCells())
                .map(Workbook.Sheet::name)
                .toList();
    }

    @Override
    public void read(@Nullable String sheet, Predicate<TopRow> reader) {
        SelectedSheet selection =
                SelectedSheet.in(workbook, file, sheet == null ? options.sheet() : sheet, options.range());
        Workbook.Blocks blocks = workbook.read(selection.sheet(), Area.WHOLE_SHEET, merged -> {});
        RowNumbering order = new RowNumbering(selection);
        for (Supplier<Cells> block = blocks.next(); block != null; block = blocks.next()) {
            Cells cells = block.get();
            order.add(cells);
            CellText text = new CellText(cells, workbook, 256);
            for (int row = 0; row < cells.rows(); row++) {
                if (!reader.test(new TopRow(cells.number(row), text.row(row, 1)))) {
                    return;
                }
            }
        }
    }
}
