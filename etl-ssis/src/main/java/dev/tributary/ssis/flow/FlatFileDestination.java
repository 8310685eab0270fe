package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes a flat file as SSIS does. */
final class FlatFileDestination {
    private final Part part;
    private final FlatFile layout;
    private final Dts file;
    private final List<Dts> fields;

    private FlatFileDestination(Part part) {
        this.part = part;
        layout = new FlatFile(part);
        file = part.connection().settings();
        fields = layout.fields;
    }

    static void convert(Part part) {
        new FlatFileDestination(part).write();
    }

    private void write() {
        boolean appends = part.node().isOff("Overwrite");
        Tag tag = layout.begin("destination")
                .set("bom", file.is("Unicode"), false)
                .set("row-delimiter", FlatFile.written(layout.rowEnd), "\\n")
                .set("header", file.is("ColumnNamesInFirstDataRow"), layout.isDelimited)
                .set("mode", appends ? "append" : "", "");
        String preamble = part.text("Header");
        if (!preamble.isEmpty() && (appends || !layout.isDelimited)) {
            throw new Unconvertible(
                    "It writes a heading to a fixed-width file, or each time that it appends. Write that with a data flow of its own.");
        }
        tag.set("preamble", preamble.replaceAll("\r?\n", "\r\n"), "");
        Feed input = part.input();
        List<Tag> derived = new ArrayList<>();
        List<String> chosen = new ArrayList<>();
        UniqueNames taken = new UniqueNames(input.names());
        List<Dts> unwritten = new ArrayList<>(part.inputColumns());
        unwritten.removeIf(column -> !part.external(column).exists());
        for (Dts field : fields) {
            Optional<Dts> mapped =
                    part.mappedTo(field, fields, part.node().child("inputs").child("input"));
            mapped.ifPresent(unwritten::remove);
            String name = mapped.isEmpty() ? taken.claim(field.name()) : input.nameOf(mapped.get());
            String text = mapped.isEmpty() ? "''" : asText(Names.term(name), part.typeOf(mapped.get()));
            if (!text.isEmpty()
                    && derived.stream().noneMatch(column -> column.get("name").equals(name))) {
                derived.add(Tag.column(name).text(text));
            }
            chosen.add(name);
        }
        if (!unwritten.isEmpty()) {
            throw new Unconvertible("It maps " + unwritten.get(0).name()
                    + " to a column that its file no longer has. Mend it in SSIS.");
        }
        layOut(tag, chosen);
        part.add(tag, part.derive(input, derived));
    }

    private void layOut(Tag tag, List<String> chosen) {
        if (!layout.isDelimited) {
            for (int at = 0; at < fields.size(); at++) {
                String title =
                        file.is("ColumnNamesInFirstDataRow") ? fields.get(at).name() : chosen.get(at);
                boolean isOnlyRowEnd = at == fields.size() - 1
                        && layout.widthOf(at) == 0
                        && fields.get(at).number("MaximumWidth") == 0
                        && part.inputColumns().size() < fields.size()
                        && at > 0;
                if (!isOnlyRowEnd) {
                    tag.add(Tag.column(chosen.get(at))
                            .set("width", layout.widthOf(at), 0)
                            .set("align", "left")
                            .set(
                                    "title",
                                    layout.widthOf(at) > 0
                                                    && title.length() > layout.widthOf(at)
                                                    && file.is("ColumnNamesInFirstDataRow")
                                            ? title.substring(0, layout.widthOf(at))
                                            : title,
                                    chosen.get(at)));
                }
            }
            return;
        }
        String columns = IntStream.range(0, fields.size())
                .mapToObj(at -> Names.renamed(chosen.get(at), fields.get(at).name()))
                .collect(joining(", "));
        List<String> quoted = fields.stream()
                .filter(field -> !layout.qualifier().isEmpty() && field.is("TextQualified"))
                .map(Dts::name)
                .toList();
        tag.set("always-quote", quoted.size() == fields.size() ? "*" : Names.list(quoted), "")
                .set("verbatim", quoted.size() < fields.size(), false)
                .set("columns", columns);
    }

    /** An expression for the text that SSIS writes, or empty where we write the same. */
    private String asText(String column, DataType type) {
        if (type.isFloat()) {
            part.place()
                    .note(
                            "Floats are written with the fewest digits that read back. SSIS may write more, as in 0.10000000000000001.");
            return Codes.hasDecimalComma(layout.locale()) ? "REPLACE(cast(" + column + " as string), '.', ',')" : "";
        }
        if (type.isDecimal() && type.places() > 0) {
            String pattern = type.kind().equals("CY") ? "0.####" : "#." + "0".repeat(type.places());
            return "FORMAT(" + column + ", '" + pattern + "'"
                    + (layout.locale().equals("en-US") ? "" : ", '" + layout.locale() + "'") + ")";
        }
        return switch (type.kind()) {
            case "BOOL", "GUID", "DBTIMESTAMP", "DATE" -> "(DT_WSTR,38)" + column;
            case "DBTIMESTAMP2", "DBTIME2", "DBTIMESTAMPOFFSET" ->
                "FORMAT(" + column + ", '" + (type.kind().equals("DBTIME2") ? "" : "yyyy-MM-dd ") + "HH:mm:ss"
                        + (type.scale() == 0 ? "" : "." + "S".repeat(type.scale()))
                        + (type.kind().endsWith("OFFSET") ? " xxx" : "") + "')";
            case "BYTES" -> "UPPER((DT_NTEXT)" + column + ")";
            default -> "";
        };
    }
}
