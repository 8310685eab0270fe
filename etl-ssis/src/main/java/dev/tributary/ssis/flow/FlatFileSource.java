package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.List;

/** Reads a flat file as SSIS does. */
final class FlatFileSource {
    private final Part part;
    private final FlatFile layout;
    private final Dts file;
    private final List<Dts> fields;

    private FlatFileSource(Part part) {
        this.part = part;
        layout = new FlatFile(part);
        file = part.connection().settings();
        fields = layout.fields;
    }

    static void convert(Part part) {
        new FlatFileSource(part).read();
    }

    private void read() {
        Tag tag = layout.begin("source");
        Sources source = new Sources(part, part.output(0));
        List<Tag> columns = source.positioned(fields);
        int skipped = file.number("HeaderRowsToSkip");
        String headerEnd = Codes.unescape(file.get("HeaderRowDelimiter"));
        if (skipped > 0
                && !headerEnd.equals(layout.rowEnd)
                && !(headerEnd.matches("\r?\n?") && layout.rowEnd.matches("[\r\n]+"))) {
            throw new Unconvertible(
                    "The rows that it skips end in another way than the rest. Set skip and header-row-delimiter by hand.");
        }
        boolean mixesLineEnds = skipped > 0
                && !headerEnd.isEmpty()
                && !headerEnd.equals(layout.rowEnd)
                && layout.rowEnd.matches("\r\n|\r|\n");
        if (mixesLineEnds) {
            part.place()
                    .note(
                            "The skipped rows have another line end than the rest, so CR, LF and CRLF all end a row here, even within a field. If a field can hold one, set row-delimiter.");
        }
        tag.set("row-delimiter", mixesLineEnds ? "" : FlatFile.written(layout.rowEnd), "")
                .set("header", false, !layout.isDelimited ? "false" : "")
                .set("skip", skipped + (file.is("ColumnNamesInFirstDataRow") ? 1 : 0), 0)
                .set("empty-rows", "keep");
        boolean zeros = !part.node().is("RetainNulls");
        if (layout.isDelimited) {
            tag.set("empty-fields", zeros ? "zero" : "", "").set("long-rows", "join");
            if (!layout.qualifier().isEmpty() && fields.stream().anyMatch(field -> !field.is("TextQualified"))) {
                part.place().note("SSIS kept the quotes round some of these columns. Here they are taken off all.");
            }
        } else {
            tag.set("keep-padding", true);
            sizeAndFill(columns, source);
        }
        tag.set("short-rows", file.isOff("AlwaysCheckForRowDelimiters") || layout.rowEnd.isEmpty() ? "" : "pad", "");
        for (Dts column : part.outputColumns()) {
            if (!part.external(column).exists()
                    && column.name().equals(part.node().get("FileNameColumnName"))) {
                tag.set("file-name-column", source.add(column));
            } else if (!DataType.of(column).isText()) {
                tag.set("locale", layout.locale());
            }
        }
        source.finish(tag.addAll(columns));
    }

    private void sizeAndFill(List<Tag> columns, Sources source) {
        for (int at = 0; at < fields.size(); at++) {
            Tag column = columns.get(at).set("width", layout.widthOf(at), 0);
            if (column.get("type").matches("int.*|decimal.*|float64")) {
                source.compute(Tag.column(column.get("name"))
                        .set("type", column.get("type"))
                        .text("REPLACENULL(" + Names.term(column.get("name")) + ", 0)"));
            }
        }
    }
}
