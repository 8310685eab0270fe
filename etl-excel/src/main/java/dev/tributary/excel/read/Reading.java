package dev.tributary.excel.read;

import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.TableOptions;
import dev.tributary.excel.layout.SheetOptions;
import java.util.List;

/** All that a source says about reading its workbooks. {@code columns} are the declared ones, and may be none. */
public record Reading(FileOptions file, SheetOptions sheet, TableOptions table, List<SourceColumn> columns) {
    /** As the format of a string column, it is {@code as-displayed} for that column alone. */
    private static final String DISPLAYED = "displayed";

    /** The declared columns, with only such formats as parse text. */
    public List<SourceColumn> parsedColumns() {
        return columns.stream()
                .map(column -> asksForDisplay(column)
                        ? new SourceColumn(
                                column.position(),
                                column.name(),
                                column.type(),
                                column.from(),
                                null,
                                column.required(),
                                column.trim())
                        : column)
                .toList();
    }

    boolean displays(int column) {
        return sheet.asDisplayed() || (!columns.isEmpty() && asksForDisplay(columns.get(column)));
    }

    private static boolean asksForDisplay(SourceColumn column) {
        return column.type().isText() && DISPLAYED.equals(column.format());
    }
}
