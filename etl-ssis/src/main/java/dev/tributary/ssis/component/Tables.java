package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.SqlText;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sources, destinations and commands on a database. */
class Tables extends ComponentConverter {
    private static final Pattern PARAMETER = Pattern.compile("\"([^\"]*?)(?::(\\w+))?\",(\\{[^}]*}|[^;]+)");
    private static final Pattern ONE_TABLE =
            Pattern.compile("(?is)\\s*select\\s[^()]*?\\sfrom\\s+((?:\\[[^\\]]*]|[\\w.])+)\\s*;?\\s*");

    Tables(Pipeline flow, Dts node) {
        super(flow, node);
    }

    /** SSIS reads and writes a workbook as if it were a database. */
    static Tables of(Pipeline flow, Dts node) {
        Tables tables = new Tables(flow, node);
        refuseIf(
                tables.kind.matches(".*(destination|dst)")
                        && tables.inputColumns().isEmpty(),
                "It maps no columns. Finish it in SSIS, or remove it.");
        return tables.kind.startsWith("excel") || tables.connection().isExcel() ? new Workbooks(flow, node) : tables;
    }

    int accessMode() {
        return node.number("AccessMode");
    }

    /** The table's name as an attribute, from whichever property this kind of component has. */
    String table() {
        if (!node.get("OpenRowsetVariable").isEmpty() && (accessMode() == 1 || accessMode() == 4)) {
            return scope.expressions().template(variableIn("OpenRowsetVariable"), name);
        }
        String table = text("OpenRowset") + text("TableOrViewName") + text("TableName") + text("BulkInsertTableName");
        refuseIf(table.isEmpty(), "It names no table. Finish it in SSIS, or write its table here.");
        return table;
    }

    void source() {
        Tag tag = new Tag("jdbc-source").set("connection", database());
        if (accessMode() >= (kind.equals("ssisodbcsrc") ? 1 : 2)) {
            tag.add(query().asQuery(scope));
        } else {
            tag.set("table", table());
        }
        SourceColumns source = new SourceColumns(this, output(0));
        source.finish(tag.addAll(source.allNamed()), "");
    }

    private SqlText query() {
        SqlText sql = accessMode() == 3 ? SqlText.of("", variableIn("SqlCommandVariable"), scope) : sql();
        List<String> marks = new ArrayList<>();
        for (Matcher mapping = PARAMETER.matcher(node.get("ParameterMapping")); mapping.find(); ) {
            refuseIf(
                    mapping.group(2) != null && !mapping.group(2).equals("Input"),
                    "Its query has an output parameter. Read that value with a <sql> task.");
            marks.add(scope.expressions().bindable(mapping.group(3)));
        }
        return sql.bind(marks, Map.of());
    }

    void destination() {
        if (accessMode() >= 3 && !node.get("FastLoadOptions").contains("CHECK_CONSTRAINTS")) {
            note("SSIS loaded this table without checking its constraints. Here they are checked.");
        }
        Tag tag = new Tag("jdbc-destination").set("connection", database());
        Matcher query = ONE_TABLE.matcher(node.get("SqlCommand"));
        refuseIf(
                accessMode() == 2 && !query.matches(), "It inserts through a query. Name the table or a view instead.");
        tag.set("table", accessMode() == 2 ? query.group(1) : table())
                .set("keep-identity", node.is("FastLoadKeepIdentity") || node.is("BulkInsertKeepIdentity"), false);
        Feed rows = fitted(input());
        String mapping = inputColumns().stream()
                .filter(column -> external(column).exists())
                .map(column -> Naming.renamed(rows.nameOf(column), externalName(column)))
                .collect(joining(", "));
        write(tag.set("columns", mapping, Naming.list(rows.names())), rows);
    }

    /** SSIS drops the places and the time of day that a table's column lacks, where we would refuse the value. */
    private Feed fitted(Feed input) {
        List<Tag> derived = new ArrayList<>();
        for (Dts column : inputColumns()) {
            DataType from = typeOf(column);
            DataType to = DataType.of(external(column));
            String value = Naming.column(input.nameOf(column));
            boolean isExact = to.isDecimal() || to.isInteger();
            if (from.isDecimal() && isExact && from.places() > to.places()) {
                String step = BigDecimal.ONE.movePointLeft(to.places()).toPlainString();
                derived.add(Tag.column(input.nameOf(column)).text(value + " - " + value + " % " + step));
            } else if ((from.isFloat() && isExact)
                    || (from.ours().equals("timestamp") && to.kind().matches("DBDATE|DBTIME2?"))) {
                derived.add(Tag.column(input.nameOf(column)).text(to.cast() + value));
            }
        }
        return derive(input, derived);
    }

    void write(Tag tag, Feed rows) {
        add(tag, rows);
        if (Errors.ignores(inputPort())) {
            outputOf(tag.set("on-error", "redirect"), "error", rows);
            errors.giveNone(rows);
        } else {
            errors.apply(tag, List.of(Errors.onError(inputPort())), rows);
        }
    }

    /** Its rows go on to the next component, which reads the same input and writes after it. */
    void command() {
        Feed input = input();
        refuseIf(
                flow.hasPath(output(0)) && Errors.redirects(inputPort()),
                "Only the rows that its statement accepts go on, and <sql-command> gives just those that fail. Stage the rows in a table.");
        Map<String, String> aliases = new LinkedHashMap<>();
        UniqueNames taken = new UniqueNames(List.of());
        List<String> marks = new ArrayList<>();
        for (Dts parameter : inputPort().items("externalMetadataColumns")) {
            List<Dts> mapped = where(inputColumns(), column -> external(column) == parameter);
            if (!mapped.isEmpty()) {
                refuseIf(
                        mapped.get(0).get("usageType").equals("readWrite"),
                        "Its statement writes to a column through an output parameter. Use a <lookup> in a later data flow.");
                String column = input.nameOf(mapped.get(0));
                marks.add(":" + aliases.computeIfAbsent(column, first -> taken.claim(Naming.identifier(column))));
            } else if (!parameter.name().equals("@RETURN_VALUE")) {
                marks.add("NULL");
            }
        }
        SqlText sql = sql().bind(marks, Map.of());
        refuseIf(sql.isExpression(), "An expression builds its statement. Write it with :name for each value.");
        StringJoiner columns = new StringJoiner(", ");
        aliases.forEach((column, alias) -> columns.add(Naming.renamed(column, alias)));
        Tag tag = new Tag("sql-command").set("connection", database());
        write(sql.writeTo(tag.set("columns", columns, Naming.list(aliases.keySet()))), input);
        flow.give(output(0), input);
    }
}
