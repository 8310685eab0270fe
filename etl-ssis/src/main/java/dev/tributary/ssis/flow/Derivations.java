package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The components that compute columns from one row at a time. */
final class Derivations {
    private static final int LOWER = 0x100;
    private static final int UPPER = 0x200;

    /** Asks for the language's own rules of case, which few languages have. */
    private static final int LINGUISTIC = 0x1000000;

    private final Part part;
    private final Feed input;
    private final Tag tag = new Tag("derive");
    private final List<String> dispositions = new ArrayList<>();

    /** New columns whose every fault is ignored. */
    private final List<Tag> lenient = new ArrayList<>();

    private Feed result;

    private Derivations(Part part) {
        this.part = part;
        input = part.input();
        result = input;
    }

    private void put(Dts column, String expression, boolean typed) {
        put(column, expression, typed, "");
    }

    private void put(Dts column, String expression, boolean typed, String otherDisposition) {
        DataType type = part.typeOf(column);
        if (column.tag().equals("outputColumn")) {
            result = result.plus(column);
        }
        String text = Errors.ignoresTruncation(column)
                ? Cuts.apply(expression, type.isBoundedText() ? type.length() : 0)
                : expression;
        Tag computed = Tag.column(result.nameOf(column))
                .set("type", typed || !text.equals(expression) ? type.ours() : "", "")
                .text(text);
        List<String> own = List.of(Errors.ofConversion(column, type), otherDisposition);
        if (column.tag().equals("outputColumn") && Errors.ignoresAll(own)) {
            lenient.add(computed);
        } else {
            tag.add(computed);
            dispositions.addAll(own);
        }
    }

    /** The lenient columns get a {@code derive} of their own, so that its {@code on-error} covers no other. */
    private void finish() {
        Feed rows = input;
        if (!lenient.isEmpty()) {
            Tag first = new Tag("derive")
                    .set("collation", tag.get("collation"), "")
                    .set("locale", tag.get("locale"), "")
                    .set("on-error", "ignore")
                    .addAll(lenient);
            rows = input.at(tag.children().isEmpty() ? part.main(part.add(first, input)) : part.help(first, input));
            for (Tag column : lenient) {
                rows = rows.holding(column.get("name"));
            }
        }
        if (tag.children().isEmpty()) {
            part.give(result.at(rows.reference()));
            Errors.giveNone(part, input);
        } else {
            part.become(tag, result, rows);
            Errors.apply(part, tag, dispositions, rows);
        }
    }

    static void derivedColumn(Part part) {
        Derivations derive = new Derivations(part);
        for (Dts column : Stream.concat(part.inputColumns().stream(), part.outputColumns().stream())
                .toList()) {
            if (!column.get("Expression").isBlank() || column.tag().equals("outputColumn")) {
                DataType type = part.typeOf(column);
                String text = RowExpressions.translate(part, derive.input, column, derive.tag);
                boolean isCast = text.matches(Pattern.quote(type.cast()) + "(?:[\\w@.]+|\\[[^\\]]*]|\\w*\\([^()]*\\))");
                // A result is rounded into its column, or loses its time of day, where type= would refuse it.
                boolean mayRound = type.isDecimal()
                        || type.kind().equals("DBDATE")
                        || (!type.isText() && column.tag().equals("inputColumn"));
                boolean mayFail = type.isText() && text.matches("(?s).*(/|\\(DT_(?!W?STR)|SUBSTRING|LEFT|RIGHT).*");
                derive.put(
                        column,
                        mayRound && !isCast ? type.cast() + "(" + text + ")" : text,
                        !mayRound && !isCast,
                        mayFail ? Errors.onError(column) : "");
            }
        }
        derive.finish();
    }

    static void dataConversion(Part part) {
        Derivations convert = new Derivations(part);
        for (Dts column : part.outputColumns()) {
            String source = column.link("SourceInputColumnLineageID");
            if (DataType.of(part.flow().origin(source)).isText()
                    && !DataType.of(column).isText()) {
                convert.tag.set("locale", Codes.locale(part.localeId()));
            }
            String value = DataType.of(column).cast() + Names.term(convert.input.nameOf(source));
            boolean takesComma = DataType.of(column).isText() && RowExpressions.hasDecimalComma(part, source);
            convert.put(column, takesComma ? "REPLACE(" + value + ", '.', ',')" : value, takesComma);
        }
        convert.finish();
    }

    static void copyColumn(Part part) {
        Derivations copy = new Derivations(part);
        part.outputColumns()
                .forEach(column -> copy.put(column, Names.term(copy.input.nameOf(column.link("copyColumnId"))), false));
        copy.finish();
    }

    static void characterMap(Part part) {
        Derivations map = new Derivations(part);
        for (Dts column : Stream.concat(part.inputColumns().stream(), part.outputColumns().stream())
                .toList()) {
            int flags = column.number("MapFlags");
            if ((flags & LINGUISTIC) != 0 && !Codes.locale(part.localeId()).matches("(?:tr|az|lt|el)-.*")) {
                flags &= ~LINGUISTIC;
            }
            if (flags != 0 && flags != LOWER && flags != UPPER) {
                throw new Unconvertible(
                        "It maps characters in a way other than upper or lower case. Use REPLACE, or a <script>.");
            }
            boolean isNew = column.tag().equals("outputColumn");
            if (isNew || flags != 0) {
                String source =
                        Names.term(map.input.nameOf(isNew ? column.link("InputColumnLineageId") : column.lineage()));
                map.put(column, flags == 0 ? source : (flags == UPPER ? "UPPER(" : "LOWER(") + source + ")", false);
            }
        }
        map.finish();
    }

    static void audit(Part part) {
        List<String> items = List.of(
                "ExecutionInstanceGUID",
                "PackageID",
                "PackageName",
                "VersionGUID",
                "StartTime",
                "MachineName",
                "UserName",
                "TaskName",
                "TaskID");
        Derivations audit = new Derivations(part);
        for (Dts column : part.outputColumns()) {
            int item = column.number("LineageItemSelected");
            if (item < 0 || item >= items.size()) {
                throw new Unconvertible("It adds an audit value (" + item + ") that is not known. Derive it by hand.");
            }
            String value = part.place().expressions().translate(Expressions.reading("System::" + items.get(item)));
            audit.put(column, DataType.of(column).kind().equals("GUID") ? "(DT_GUID)(" + value + ")" : value, false);
        }
        audit.finish();
    }
}
