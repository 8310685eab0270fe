package dev.tributary.component.xml;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.xml.parse.XmlFile;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.storage.StoredFile;
import java.util.BitSet;
import java.util.List;
import javax.xml.stream.XMLInputFactory;

/** What the files of one source have in common. It holds each of them to the paths, and at the end all together. */
final class XmlFiles {
    final XmlSource source;
    final List<SourceColumn> columns;
    final OperatorContext context;
    final SourceOutput output;
    private final XMLInputFactory factory = XmlFile.newFactory();
    private final BitSet found = new BitSet();
    private long rows;

    XmlFiles(XmlSource source, List<SourceColumn> columns, OperatorContext context, SourceOutput output) {
        this.source = source;
        this.columns = columns;
        this.context = context;
        this.output = output;
    }

    XmlFileReader open(StoredFile stored) {
        XmlFile file = new XmlFile(stored, source.encoding(), factory);
        try {
            return new XmlFileReader(this, file);
        } catch (RunFailure failure) {
            file.close();
            throw failure;
        }
    }

    void check(String file, PathTree met, long rowCount) {
        met.checkRows(file, source.allowEmpty());
        if (source.columns().isEmpty()) {
            met.requireNothingUnread(file);
        }
        met.checkColumns(file);
        if (rowCount == 0) {
            context.log(file + " has no rows at " + source.rows());
        }
        rows += rowCount;
        met.captures.stream().filter(capture -> capture.wasFound).forEach(capture -> found.set(capture.column));
    }

    void finish() {
        output.finish();
        if (rows > 0 && found.isEmpty()) {
            throw RunFailure.data(
                    null,
                    "no column's path matches anything in " + Wording.count(rows, "row")
                            + ". Check that rows names the element of one row, and that each from starts there.");
        }
        for (int index = 0; index < columns.size(); index++) {
            SourceColumn column = columns.get(index);
            if (rows > 0 && !found.get(index)) {
                String warning = " warning: column \"" + column.name() + "\" is NULL in every row, since "
                        + Wording.quoted(column.nameAtSource()) + " matches nothing. Check the path.";
                context.session().log().warning(column.position() + warning);
            }
        }
    }
}
