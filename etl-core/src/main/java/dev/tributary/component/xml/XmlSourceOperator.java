package dev.tributary.component.xml;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceFiles;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the XML files that a glob matches, one after another, and holds each to the paths. */
final class XmlSourceOperator implements Operator {
    private final XmlSource source;
    private final List<SourceColumn> columns;
    private final OperatorContext context;
    private final SourceOutput output;
    private final SourceFiles files;
    private final BitSet found = new BitSet();
    private @Nullable XmlFileReader reading;
    private long rows;

    XmlSourceOperator(
            XmlSource source, Glob glob, List<SourceColumn> columns, OperatorContext context, SourceOutput output) {
        this.source = source;
        this.columns = columns;
        this.context = context;
        this.output = output;
        files = new SourceFiles(glob.atLeastOne());
    }

    @Override
    public boolean advance() {
        return files.read(this::step);
    }

    private boolean step() {
        if (reading == null) {
            Glob.Match next = files.next();
            if (next == null) {
                output.finish();
                warnOfEmptyColumns();
                return false;
            }
            reading = new XmlFileReader(source, columns, next, context.resources(), output);
            files.count(reading.file::bytesRead);
        }
        if (!reading.advance()) {
            check(reading);
            close();
        }
        return true;
    }

    private void check(XmlFileReader done) {
        String file = done.file.shown;
        done.tree.checkRows(file, source.allowEmpty());
        if (source.columns().isEmpty()) {
            done.tree.requireNothingUnread(file);
        }
        done.tree.checkColumns(file);
        if (done.rowCount() == 0) {
            context.log(file + " has no rows at " + source.rows());
        }
        rows += done.rowCount();
        done.tree.captures.stream().filter(capture -> capture.wasFound).forEach(capture -> found.set(capture.column));
    }

    private void warnOfEmptyColumns() {
        if (rows > 0 && found.isEmpty()) {
            throw RunFailure.data(
                    null,
                    "no column's path matches anything in " + Wording.count(rows, "row")
                            + ". Check that rows names the element of one row, and that each from starts there.");
        }
        for (int index = 0; rows > 0 && (index = found.nextClearBit(index)) < columns.size(); index++) {
            SourceColumn column = columns.get(index);
            context.session()
                    .log()
                    .warning(column.position() + " warning: column \"" + column.name()
                            + "\" is NULL in every row, since " + Wording.quoted(column.nameAtSource())
                            + " matches nothing. Check the path.");
        }
    }

    @Override
    public @Nullable Completion share() {
        return files.share();
    }

    @Override
    public void close() {
        if (reading != null) {
            reading.close();
            reading = null;
        }
    }
}
