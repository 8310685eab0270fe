package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The layout of a delimited, fixed-width or ragged-right file, which reading and writing share. */
final class FlatFile {
    private final Part part;
    private final Dts file;
    final List<Dts> fields;
    final boolean isDelimited;
    final String rowEnd;

    FlatFile(Part part) {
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

    static String written(String delimiter) {
        return delimiter.isEmpty()
                ? "none"
                : Tag.literal(delimiter)
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n");
    }

    Tag begin(String role) {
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
                .map(FlatFile::delimiterOf)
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
    String qualifier() {
        String text = Codes.unescape(file.get("TextQualifier")).strip();
        return text.matches("<.+>") ? "" : text;
    }

    String locale() {
        return Codes.locale(
                part.node().number("localeId") <= 0 && file.number("LocaleID") > 0
                        ? file.number("LocaleID")
                        : part.localeId());
    }

    int widthOf(int field) {
        return field == fields.size() - 1 && !delimiterOf(fields.get(field)).isEmpty()
                ? 0
                : fields.get(field).number("ColumnWidth");
    }
}
