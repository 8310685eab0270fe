package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import dev.tributary.ssis.scope.SqlText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sources, destinations and commands on a database. */
final class Tables {
    private static final Pattern PARAMETER = Pattern.compile("\"([^\"]*?)(?::(\\w+))?\",(\\{[^}]*}|[^;]+)");

    private Tables() {}

    /** The table's name as an attribute, from whichever property this kind of component has. */
    static String table(Part part) {
        int mode = part.node().number("AccessMode");
        String variable = part.node().get("OpenRowsetVariable");
        if (!variable.isEmpty() && (mode == 1 || mode == 4)) {
            return part.place().expressions().template(Expressions.reading(variable), part.name());
        }
        String table = Stream.of("OpenRowset", "TableOrViewName", "TableName", "BulkInsertTableName")
                .map(part::text)
                .collect(joining());
        if (table.isEmpty()) {
            throw new Unconvertible("It names no table. Finish it in SSIS, or write its table here.");
        }
        return table;
    }

    static boolean readsQuery(Part part) {
        return part.node().number("AccessMode") >= (Components.kind(part.node()).equals("ssisodbcsrc") ? 1 : 2);
    }

    static void source(Part part) {
        if (part.usesWorkbook()) {
            Workbooks.source(part);
            return;
        }
        Tag tag = new Tag("jdbc-source").set("connection", part.database());
        if (readsQuery(part)) {
            tag.add(query(part).asQuery(part.place()));
        } else {
            tag.set("table", table(part));
        }
        Sources source = new Sources(part, part.output(0));
        part.outputColumns().forEach(column -> tag.add(source.named(column)));
        source.finish(tag);
    }

    private static SqlText query(Part part) {
        SqlText sql = part.node().number("AccessMode") == 3
                ? SqlText.of("", Expressions.reading(part.node().get("SqlCommandVariable")), part.place())
                : part.sql();
        List<String> marks = new ArrayList<>();
        for (Matcher mapping = PARAMETER.matcher(part.node().get("ParameterMapping")); mapping.find(); ) {
            if (mapping.group(2) != null && !mapping.group(2).equals("Input")) {
                throw new Unconvertible("Its query has an output parameter. Read that value with a <sql> task.");
            }
            marks.add(":" + part.place().expressions().bindable(mapping.group(3), "string"));
        }
        return sql.bind(marks, Map.of());
    }

    static void destination(Part part) {
        if (part.inputColumns().isEmpty()) {
            throw new Unconvertible("It maps no columns. Finish it in SSIS, or remove it.");
        }
        if (part.usesWorkbook()) {
            Workbooks.destination(part);
            return;
        }
        String options = part.node().get("FastLoadOptions");
        if (part.node().number("AccessMode") >= 3 && !options.contains("CHECK_CONSTRAINTS")) {
            part.place().note("SSIS loaded this table without checking its constraints. Here they are checked.");
        }
        Tag tag = new Tag("jdbc-destination")
                .set("connection", part.database())
                .set("table", target(part))
                .set(
                        "keep-identity",
                        part.node().is("FastLoadKeepIdentity") || part.node().is("BulkInsertKeepIdentity"),
                        false);
        Feed fitted = fit(part);
        write(part, tag.set("columns", mapping(part, fitted), Names.list(fitted.names())), fitted);
    }

    private static String target(Part part) {
        if (part.node().number("AccessMode") != 2) {
            return table(part);
        }
        Matcher simple = Pattern.compile("(?is)\\s*select\\s[^()]*?\\sfrom\\s+((?:\\[[^\\]]*]|[\\w.])+)\\s*;?\\s*")
                .matcher(part.node().get("SqlCommand"));
        if (!simple.matches()) {
            throw new Unconvertible("It inserts through a query. Name the table or a view instead.");
        }
        return simple.group(1);
    }

    static String mapping(Part part, Feed input) {
        return part.inputColumns().stream()
                .filter(column -> part.external(column).exists())
                .map(column -> Names.renamed(input.nameOf(column), part.externalName(column)))
                .collect(joining(", "));
    }

    /** SSIS drops the places and the time of day that a table's column lacks, where we would refuse the value. */
    private static Feed fit(Part part) {
        Feed input = part.input();
        List<Tag> derived = new ArrayList<>();
        for (Dts column : part.inputColumns()) {
            DataType from = part.typeOf(column);
            DataType to = DataType.of(part.external(column));
            String value = Names.term(input.nameOf(column));
            boolean isExact = to.isDecimal() || to.isInteger();
            if (from.isDecimal() && isExact && from.places() > to.places()) {
                derived.add(Tag.column(input.nameOf(column))
                        .text(value + " - " + value + " % "
                                + BigDecimal.ONE.movePointLeft(to.places()).toPlainString()));
            } else if ((from.isFloat() && isExact)
                    || (from.ours().equals("timestamp") && to.kind().matches("DBDATE|DBTIME2?"))) {
                derived.add(Tag.column(input.nameOf(column)).text(to.cast() + value));
            }
        }
        return part.derive(input, derived);
    }

    static void write(Part part, Tag tag, Feed rows) {
        Dts input = part.node().child("inputs").child("input");
        part.add(tag, rows);
        if (Errors.ignores(input)) {
            part.side(tag.set("on-error", "redirect"), "error");
            Errors.giveNone(part, rows);
        } else {
            Errors.apply(part, tag, List.of(Errors.onError(input)), rows);
        }
    }

    /** Its rows go on to the next component, which reads the same input and writes after it. */
    static void command(Part part) {
        Feed input = part.input();
        Dts port = part.node().child("inputs").child("input");
        if (part.flow().hasPath(part.output(0)) && Errors.redirects(port)) {
            throw new Unconvertible(
                    "Only the rows that its statement accepts go on, and <sql-command> gives just those that fail. Stage the rows in a table.");
        }
        Map<String, String> aliases = new LinkedHashMap<>();
        UniqueNames taken = new UniqueNames(List.of());
        List<String> marks = new ArrayList<>();
        for (Dts parameter : port.items("externalMetadataColumns")) {
            Optional<Dts> column = part.inputColumns().stream()
                    .filter(mapped -> part.external(mapped) == parameter)
                    .findFirst();
            if (column.filter(mapped -> mapped.get("usageType").equals("readWrite"))
                    .isPresent()) {
                throw new Unconvertible(
                        "Its statement writes to a column through an output parameter. Use a <lookup> in a later data flow.");
            }
            if (column.isPresent()) {
                marks.add(":"
                        + aliases.computeIfAbsent(
                                input.nameOf(column.get()), name -> taken.claim(Names.identifier(name))));
            } else if (!parameter.name().equals("@RETURN_VALUE")) {
                marks.add("NULL");
            }
        }
        SqlText sql = part.sql().bind(marks, Map.of());
        if (sql.isExpression()) {
            throw new Unconvertible("An expression builds its statement. Write it with :name for each value.");
        }
        Tag tag = new Tag("sql-command").set("connection", part.database());
        if (aliases.entrySet().stream().anyMatch(alias -> !alias.getKey().equals(alias.getValue()))) {
            tag.set(
                    "columns",
                    aliases.entrySet().stream()
                            .map(alias -> Names.renamed(alias.getKey(), alias.getValue()))
                            .collect(joining(", ")));
        }
        write(part, sql.writeTo(tag), input);
        part.give(input);
    }
}
