package dev.tributary.excel.read;

import dev.tributary.component.source.SourceFiles;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the workbooks that a glob matches, one after another. Each has its own header. */
public final class WorkbookSource implements Operator {
    private final OperatorContext context;
    private final SourceOutput output;
    private final Reading reading;
    private final List<String> names;
    private final Conversion conversion;
    private final SourceFiles files;
    private @Nullable WorkbookFile file;
    private @Nullable SheetReader reader;

    public WorkbookSource(OperatorContext context, SourceOutput output, Reading reading, SourcePlan plan, Glob glob) {
        this.context = context;
        this.output = output;
        this.reading = reading;
        names = plan.namesAtSource();
        conversion = Conversion.of(plan.columns(), reading);
        files = new SourceFiles(glob.atLeastOne());
    }

    /** The names of the columns, for a source that declares none. */
    public static List<String> readNames(Glob.Match match, Reading reading, Environment environment) {
        try (WorkbookFile first =
                WorkbookFile.open(match, new Resources(environment.session().limits()))) {
            return new SheetTop(
                            first.workbook(),
                            SelectedSheet.in(
                                    first.workbook(),
                                    match.shown(),
                                    reading.sheet().sheet(),
                                    reading.sheet().range()),
                            reading)
                    .names();
        }
    }

    @Override
    public boolean advance() {
        return files.read(this::step);
    }

    private boolean step() {
        if (reader == null) {
            Glob.Match next = files.next();
            if (next == null) {
                output.finish();
                return false;
            }
            reader = open(next);
        }
        if (!reader.advance()) {
            close();
        }
        return true;
    }

    private SheetReader open(Glob.Match match) {
        Resources resources = context.resources();
        file = WorkbookFile.open(match, resources);
        Workbook workbook = file.workbook();
        SelectedSheet selection = SelectedSheet.in(
                workbook,
                match.shown(),
                reading.sheet().sheet(),
                reading.sheet().range());
        SheetTop top = new SheetTop(workbook, selection, reading);
        workbook.strings().addRest();
        TableLayout layout = top.layOut(names, context::log);
        return new SheetReader(
                top.blocks(layout),
                new RowNumbering(selection),
                new RowConverter(workbook, conversion, layout, resources.limits()),
                new SheetOutput(workbook, selection, layout, reading.table(), top.remarks, context, output),
                resources);
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        if (file != null) {
            file.close();
        }
        reader = null;
        file = null;
    }
}
