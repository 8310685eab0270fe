package dev.tributary.excel.read;

import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SheetSource;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.component.source.TableOptions;
import dev.tributary.data.Type;
import dev.tributary.excel.layout.SheetOptions;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Glob;
import dev.tributary.plan.Node;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.util.List;
import java.util.function.Function;

@Doc("Reads a sheet of Excel workbooks.")
@Element("excel-source")
public record ExcelSource(
        @Group FileOptions file,
        @Group SheetOptions cells,
        @Group TableOptions table,
        @Group RowChecks checks,

        @Doc("The columns to read. With none, all are read as strings.")
        List<SourceColumn> columns)
        implements Component, SheetSource {
    @Override
    public Node bind(ComponentBinder binder) {
        if (!cells.header() && columns.stream().anyMatch(column -> column.from() != null)) {
            binder.error(
                    "from names a column of the header, and there is none. Remove from, and declare the columns in the sheet's order.");
        }
        Glob glob = binder.glob(file.path());
        Reading reading = new Reading(file, cells, table, columns);
        List<SourceColumn> all = !columns.isEmpty()
                ? reading.parsedColumns()
                : WorkbookSource.readNames(glob.atLeastOne().get(0), reading, binder.environment()).stream()
                        .map(name -> SourceColumn.found(binder.position(), name, Type.STRING))
                        .toList();
        SourcePlan plan = new SourcePlan(all, file.fileNameColumn(), checks, binder);
        return plan.runBy((context, output) -> new WorkbookSource(context, output, reading, plan, glob));
    }

    @Override
    public <T> T open(Glob.Match match, Environment environment, Function<Sheets, T> look) {
        return SheetRows.open(match, cells, environment, look);
    }
}
