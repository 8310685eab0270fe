package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Delimited, fixed-width and ragged-right files. */
final class FlatFiles {
    private final Part part;
    private final Dts file;
    private final List<Dts> fields;
    private final boolean isDelimited;
    private final String rowEnd;

    private FlatFiles(Part part) {
        this.part = part;
        file = part.connection().settings();
        fields = file.items("FlatFileColumns");
        if (fields.isEmpty()) {
            throw new Unconvertible("Its connection has no columns. Finish it in SSIS.");
        }
        isDelimited = file.get("Format", "Delimited").equals("Delimited");
        String last = delimiterOf(fields.get(fields.size() - 1));
        rowEnd = last.isEmpty() && !file.get("Format").equals("FixedWidth")
                ? Codes.unescape(file.get("RowDelimiter", "\r\n"))
                : last;
    }

    private static String delimiterOf(Dts field) {
        return Codes.unescape(field.get("ColumnDelimiter"));
    }

    private static String written(String delimiter) {
        return delimiter.isEmpty()
                ? "none"
                : Tag.literal(delimiter)
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n");
    }

    private Tag begin(String role) {
        String path = part.connection().path(part.place());
        if (part.connection().savedPath().contains("|")) {
            throw new Unconvertible("It reads a list of files. Write them as one glob.");
        }
        Tag tag = new Tag((isDelimited ? "csv-" : "fixed-") + role).set("path", path);
        tag.set("encoding", file.is("Unicode") ? "UTF-16LE" : Codes.encoding(file.number("CodePage")), "UTF-8");
        if (!isDelimited) {
            return tag;
        }
        Set<String> delimiters = fields.subList(0, fields.size() - 1).stream()
                .map(FlatFiles::delimiterOf)
                .collect(Collectors.toSet());
        if (delimiters.size() > 1
                || delimiters.contains("")
                || delimiters.contains(rowEnd)
                || qualifier().length() > 1) {
            throw new Unconvertible(
                    "Its columns have different delimiters, or its qualifier has several characters. Handle each line as one column, with TOKEN or CONCAT.");
        }
        return tag.set(
                        "delimiter",
                        written(delimiters.stream().findFirst().orElse(rowEnd.equals(",") ? ";" : ",")),
                        role.equals("source") ? "" : ",")
                .set("quote", qualifier().isEmpty() ? "none" : qualifier(), "\"");
    }

    /** Designers in other languages write their own word for none, in angle brackets. */
    private String qualifier() {
        String text = Codes.unescape(file.get("TextQualifier")).strip();
        return text.matches("<.+>") ? "" : text;
    }

    private String locale() {
        return Codes.locale(
                part.node().number("localeId") <= 0 && file.number("LocaleID") > 0
                        ? file.number("LocaleID")
                        : part.localeId());
    }

    static void source(Part part) {
        new FlatFiles(part).read();
    }

    private void read() {
        Tag tag = begin("source");
        Sources source = new Sources(part, part.output(0));
        List<Tag> columns = source.positioned(fields);
        int skipped = file.number("HeaderRowsToSkip");
        String headerEnd = Codes.unescape(file.get("HeaderRowDelimiter"));
        if (skipped > 0 && !headerEnd.equals(rowEnd) && !(headerEnd.matches("\r?\n?") && rowEnd.matches("[\r\n]+"))) {
            throw new Unconvertible(
                    "The rows that it skips end in another way than the rest. Set skip and header-row-delimiter by hand.");
        }
        boolean mixesLineEnds =
                skipped > 0 && !headerEnd.isEmpty() && !headerEnd.equals(rowEnd) && rowEnd.matches("\r\n|\r|\n");
        if (mixesLineEnds) {
            part.place()
                    .note(
                            "The skipped rows have another line end than the rest, so CR, LF and CRLF all end a row here, even within a field. If a field can hold one, set row-delimiter.");
        }
        tag.set("row-delimiter", mixesLineEnds ? "" : written(rowEnd), "")
                .set("header", false, !isDelimited ? "false" : "")
                .set("skip", skipped + (file.is("ColumnNamesInFirstDataRow") ? 1 : 0), 0)
                .set("empty-rows", "keep");
        boolean zeros = !part.node().is("RetainNulls");
        if (isDelimited) {
            tag.set("empty-fields", zeros ? "zero" : "", "").set("long-rows", "join");
            if (!qualifier().isEmpty() && fields.stream().anyMatch(field -> !field.is("TextQualified"))) {
                part.place().note("SSIS kept the quotes round some of these columns. Here they are taken off all.");
            }
        } else {
            tag.set("keep-padding", true);
            sizeAndFill(columns, source);
        }
        tag.set("short-rows", file.isOff("AlwaysCheckForRowDelimiters") || rowEnd.isEmpty() ? "" : "pad", "");
        for (Dts column : part.outputColumns()) {
            if (!part.external(column).exists()
                    && column.name().equals(part.node().get("FileNameColumnName"))) {
                tag.set("file-name-column", source.add(column));
            } else if (!DataType.of(column).isText()) {
                tag.set("locale", locale());
            }
        }
        source.finish(tag.addAll(columns));
    }

    private void sizeAndFill(List<Tag> columns, Sources source) {
        for (int at = 0; at < fields.size(); at++) {
            Tag column = columns.get(at).set("width", widthOf(at), 0);
            if (column.get("type").matches("int.*|decimal.*|float64")) {
                source.compute(Tag.column(column.get("name"))
                        .set("type", column.get("type"))
                        .text("REPLACENULL(" + Names.term(column.get("name")) + ", 0)"));
            }
        }
    }

    private int widthOf(int field) {
        return field == fields.size() - 1 && !delimiterOf(fields.get(field)).isEmpty()
                ? 0
                : fields.get(field).number("ColumnWidth");
    }

    static void destination(Part part) {
        new FlatFiles(part).write();
    }

    private void write() {
        boolean appends = part.node().isOff("Overwrite");
        Tag tag = begin("destination")
                .set("bom", file.is("Unicode"), false)
                .set("row-delimiter", written(rowEnd), "\\n")
                .set("header", file.is("ColumnNamesInFirstDataRow"), isDelimited)
                .set("mode", appends ? "append" : "", "");
        String preamble = part.text("Header");
        if (!preamble.isEmpty() && (appends || !isDelimited)) {
            throw new Unconvertible(
                    "It writes a heading to a fixed-width file, or each time that it appends. Write that with a data flow of its own.");
        }
        tag.set("preamble", preamble.replaceAll("\r?\n", "\r\n"), "");
        Feed input = part.input();
        List<Tag> derived = new ArrayList<>();
        List<String> chosen = new ArrayList<>();
        Names taken = new Names(input.names());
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
        if (!isDelimited) {
            for (int at = 0; at < fields.size(); at++) {
                String title =
                        file.is("ColumnNamesInFirstDataRow") ? fields.get(at).name() : chosen.get(at);
                boolean isOnlyRowEnd = at == fields.size() - 1
                        && widthOf(at) == 0
                        && fields.get(at).number("MaximumWidth") == 0
                        && part.inputColumns().size() < fields.size()
                        && at > 0;
                if (!isOnlyRowEnd) {
                    tag.add(Tag.column(chosen.get(at))
                            .set("width", widthOf(at), 0)
                            .set("align", "left")
                            .set(
                                    "title",
                                    widthOf(at) > 0
                                                    && title.length() > widthOf(at)
                                                    && file.is("ColumnNamesInFirstDataRow")
                                            ? title.substring(0, widthOf(at))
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
                .filter(field -> !qualifier().isEmpty() && field.is("TextQualified"))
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
            return Codes.hasDecimalComma(locale()) ? "REPLACE(cast(" + column + " as string), '.', ',')" : "";
        }
        if (type.isDecimal() && type.places() > 0) {
            String pattern = type.kind().equals("CY") ? "0.####" : "#." + "0".repeat(type.places());
            return "FORMAT(" + column + ", '" + pattern + "'" + (locale().equals("en-US") ? "" : ", '" + locale() + "'")
                    + ")";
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
