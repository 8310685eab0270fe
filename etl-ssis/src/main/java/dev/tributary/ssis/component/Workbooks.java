package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Excel, which SSIS reads and writes as if it were a database. */
final class Workbooks extends Tables {
    private static final Pattern WHOLE_SHEET = Pattern.compile(
            "(?is)\\s*select\\s+(?:\\*|(?:[\\p{L}\\p{N}_]++|\\[[^\\]]*]|`[^`]*`|\\s*,\\s*)++)\\s+from\\s+[\\[`]([^\\]`]*)[\\]`]\\s*;?\\s*");

    private static final Pattern FILLED =
            Pattern.compile("(?i)(\\[[^\\]]*]|`[^`]*`|[\\p{L}\\p{N}_]++)\\s+is\\s+not\\s+null");
    private static final Pattern ONLY_FILLED =
            Pattern.compile("(?i)\\swhere\\s+(" + FILLED + "(?:\\s+(?:and|or)\\s+" + FILLED + ")*+)\\s*;?\\s*$");

    /** The driver makes up names for blank headings, changes some characters, and cuts at 64. */
    private static final String ALTERED_NAME = "(?s)F\\d+|.*[#(].*|.{64,}";

    Workbooks(Pipeline flow, Dts node) {
        super(flow, node);
    }

    private String area() {
        return accessMode() < 2 ? table().replaceAll("^[\\[`']+|[\\]`']+$", "") : queried(query());
    }

    /** Empty if a task can change it. */
    private String query() {
        if (accessMode() == 2) {
            return node.get("SqlCommand");
        }
        note("A variable held the query on this workbook, and its present value is now fixed.");
        return scope.expressions().constant(variableIn("SqlCommandVariable")).orElse("");
    }

    /** Our expression for a WHERE that only passes over rows with empty cells. */
    private String filled(String where, SourceColumns source) {
        return FILLED.matcher(where).replaceAll(test -> {
            String field = test.group(1).replaceAll("^[\\[`]|[\\]`]$", "");
            Dts column = outputColumns().stream()
                    .filter(read -> externalName(read).equalsIgnoreCase(field))
                    .findFirst()
                    .orElseThrow(() -> new Unconvertible("Its query tests the column " + field
                            + ", which it does not read. Read that too, and use a <filter>."));
            return Matcher.quoteReplacement(Naming.column(source.feed.nameOf(column)) + " is not null");
        });
    }

    /** The sheet or range that a query reads whole. */
    static String queried(String sql) {
        Matcher query = WHOLE_SHEET.matcher(sql);
        refuseIf(
                !query.matches(),
                "It runs SQL on a workbook. Read the sheet with <excel-source>, and then filter or join its rows.");
        return Tag.literal(query.group(1).replace("'", ""));
    }

    private boolean hasHeader() {
        if (connection().isAbsent()) {
            note("Whether the sheet has a header is told from the names of its columns.");
            return !node.find("externalMetadataColumn").name().equals("F1");
        }
        return !connection().settings().get("ConnectionString").matches("(?is).*HDR\\s*=\\s*NO.*");
    }

    Tag sheet(String area) {
        Tag tag = new Tag("excel-source").set("path", connection().path(scope));

        String[] halves = area.split("\\$(?!\\{)", 2);
        if (halves.length == 2) {
            tag.set("sheet", halves[0].replace('#', '.')).set("range", halves[1].replace("$", ""), "");
        } else if (area.contains("${")) {
            String variable = area.replaceAll("^\\$\\{|}$", "");
            refuseIf(
                    !variable.matches("[\\p{L}\\p{N}_.]+"),
                    "An expression builds the name of its range. Set sheet or range by hand.");
            String bare = "REGEX_REPLACE(@" + variable + ", '^''|[$]''?$', '')";
            tag.set("sheet", scope.expressions().computed(name + " sheet", bare));
        } else {
            tag.set("range", area);
        }
        return tag;
    }

    @Override
    void source() {
        Matcher where = ONLY_FILLED.matcher(accessMode() >= 2 ? query() : "");
        boolean filters = where.find();
        Tag tag = sheet(filters ? queried(query().substring(0, where.start())) : area());
        SourceColumns source = new SourceColumns(this, output(0));
        List<Dts> fields = output(0).items("externalMetadataColumns");

        if (hasHeader()
                && where(outputColumns(), one -> externalName(one).matches(ALTERED_NAME))
                        .isEmpty()) {
            tag.addAll(source.allNamed());
        } else {
            note("Columns are taken by position from column A and row 1. Set range if the table begins elsewhere.");
            tag.set("header", false).set("skip", hasHeader() ? 1 : 0, 0).addAll(source.positioned(fields));
        }
        source.finish(tag.set("empty-rows", "keep"), filters ? filled(where.group(1), source) : "");
    }

    @Override
    void destination() {
        ConnectionManager workbook = connection();
        boolean isOld = !workbook.isAbsent()
                && workbook.savedPath().toLowerCase(Locale.ROOT).endsWith(".xls");
        note("SSIS added rows to this sheet. Here the sheet is replaced" + (isOld ? ", in an .xlsx file." : "."));
        Feed input = input();
        Map<String, String> mapped = new HashMap<>();
        inputColumns().forEach(column -> mapped.put(externalName(column), input.nameOf(column)));
        List<Tag> blanks = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (Dts field : inputPort().items("externalMetadataColumns")) {
            String column = mapped.getOrDefault(field.name(), input.free(field.name()));
            if (!mapped.containsKey(field.name())) {
                blanks.add(Tag.column(column).text("NULL(DT_NTEXT)"));
            }
            columns.add(Naming.renamed(column, field.name()));
        }
        Tag tag = new Tag("excel-destination")
                .set("path", workbook.path(scope) + (isOld ? "x" : ""))
                .set("sheet", area().replaceFirst("\\$(?!\\{).*", ""), "Sheet1")
                .set("header", hasHeader(), true);
        write(tag.set("columns", String.join(", ", columns)), derive(input, blanks));
    }
}
