package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Excel, which SSIS reads and writes as if it were a database. */
final class Workbooks {
    private static final Pattern WHOLE_SHEET = Pattern.compile(
            "(?is)\\s*select\\s+(?:\\*|(?:[\\p{L}\\p{N}_]++|\\[[^\\]]*]|`[^`]*`|\\s*,\\s*)++)\\s+from\\s+[\\[`]([^\\]`]*)[\\]`]\\s*;?\\s*");

    private static final Pattern FILLED =
            Pattern.compile("(?i)(\\[[^\\]]*]|`[^`]*`|[\\p{L}\\p{N}_]++)\\s+is\\s+not\\s+null");
    private static final Pattern ONLY_FILLED =
            Pattern.compile("(?i)\\swhere\\s+(" + FILLED + "(?:\\s+(?:and|or)\\s+" + FILLED + ")*+)\\s*;?\\s*$");

    private Workbooks() {}

    private static String area(Part part) {
        if (part.node().number("AccessMode") < 2) {
            return Tables.table(part).replaceAll("^[\\[`']+|[\\]`']+$", "");
        }
        return queried(query(part));
    }

    /** Empty if a task can change it. */
    private static String query(Part part) {
        if (part.node().number("AccessMode") == 2) {
            return part.node().get("SqlCommand");
        }
        part.place().note("A variable held the query on this workbook, and its present value is now fixed.");
        return part.place()
                .expressions()
                .constant(Expressions.reading(part.node().get("SqlCommandVariable")))
                .orElse("");
    }

    /** Our expression for a WHERE that only passes over rows with empty cells. */
    private static String filled(Part part, String where, Sources source) {
        return FILLED.matcher(where).replaceAll(test -> {
            String field = test.group(1).replaceAll("^[\\[`]|[\\]`]$", "");
            Dts column = part.outputColumns().stream()
                    .filter(read -> part.externalName(read).equalsIgnoreCase(field))
                    .findFirst()
                    .orElseThrow(() -> new Unconvertible("Its query tests the column " + field
                            + ", which it does not read. Read that too, and use a <filter>."));
            return Matcher.quoteReplacement(Names.term(source.nameOf(column)) + " is not null");
        });
    }

    /** The sheet or range that a query reads whole. */
    static String queried(String sql) {
        Matcher query = WHOLE_SHEET.matcher(sql);
        if (!query.matches()) {
            throw new Unconvertible(
                    "It runs SQL on a workbook. Read the sheet with <excel-source>, and then filter or join its rows.");
        }
        return Tag.literal(query.group(1).replace("'", ""));
    }

    private static boolean hasHeader(Part part) {
        if (part.connection().isAbsent()) {
            part.place().note("Whether the sheet has a header is told from the names of its columns.");
            return !part.node().find("externalMetadataColumn").name().equals("F1");
        }
        return !part.connection().settings().get("ConnectionString").matches("(?is).*HDR\\s*=\\s*NO.*");
    }

    static Tag sheet(Part part, String area) {
        Tag tag = new Tag("excel-source").set("path", part.connection().path(part.place()));

        String[] halves = area.split("\\$(?!\\{)", 2);
        if (halves.length == 2) {
            tag.set("sheet", halves[0].replace('#', '.')).set("range", halves[1].replace("$", ""), "");
        } else if (area.contains("${")) {
            String variable = area.replaceAll("^\\$\\{|}$", "");
            if (!variable.matches("[\\p{L}\\p{N}_.]+")) {
                throw new Unconvertible("An expression builds the name of its range. Set sheet or range by hand.");
            }
            tag.set(
                    "sheet",
                    "${"
                            + part.place()
                                    .expressions()
                                    .computed(
                                            part.name() + " sheet",
                                            "string",
                                            "REGEX_REPLACE(@" + variable + ", '^''|[$]''?$', '')")
                            + "}");
        } else {
            tag.set("range", area);
        }
        return tag;
    }

    static void source(Part part) {
        Matcher where = ONLY_FILLED.matcher(Tables.readsQuery(part) ? query(part) : "");
        boolean filters = where.find();
        Tag tag = sheet(part, filters ? queried(query(part).substring(0, where.start())) : area(part));
        Sources source = new Sources(part, part.output(0));
        List<Dts> fields = part.output(0).items("externalMetadataColumns");
        // The driver makes up names for blank headings, changes some characters, and cuts at 64.
        if (hasHeader(part)
                && part.outputColumns().stream()
                        .noneMatch(column -> part.externalName(column).matches("(?s)F\\d+|.*[#(].*|.{64,}"))) {
            part.outputColumns().forEach(column -> tag.add(source.named(column)));
        } else {
            part.place()
                    .note(
                            "Columns are taken by position from column A and row 1. Set range if the table begins elsewhere.");
            tag.set("header", false).set("skip", hasHeader(part) ? 1 : 0, 0).addAll(source.positioned(fields));
        }
        if (filters) {
            source.keepOnly(filled(part, where.group(1), source));
        }
        source.finish(tag.set("empty-rows", "keep"));
    }

    static void destination(Part part) {
        ConnectionManager workbook = part.connection();
        boolean isOld = !workbook.isAbsent()
                && workbook.savedPath().toLowerCase(Locale.ROOT).endsWith(".xls");
        part.place()
                .note("SSIS added rows to this sheet. Here the sheet is replaced"
                        + (isOld ? ", in an .xlsx file." : "."));
        Feed input = part.input();
        Map<String, String> mapped = new HashMap<>();
        part.inputColumns().forEach(column -> mapped.put(part.externalName(column), input.nameOf(column)));
        List<Tag> blanks = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (Dts field : part.node().child("inputs").child("input").items("externalMetadataColumns")) {
            String name = mapped.getOrDefault(field.name(), input.free(field.name()));
            if (!mapped.containsKey(field.name())) {
                blanks.add(Tag.column(name).text("NULL(DT_NTEXT)"));
            }
            columns.add(Names.renamed(name, field.name()));
        }
        Tables.write(
                part,
                new Tag("excel-destination")
                        .set("path", workbook.path(part.place()) + (isOld ? "x" : ""))
                        .set("sheet", area(part).replaceFirst("\\$(?!\\{).*", ""), "Sheet1")
                        .set("header", hasHeader(part), true)
                        .set("columns", String.join(", ", columns)),
                part.derive(input, blanks));
    }
}
