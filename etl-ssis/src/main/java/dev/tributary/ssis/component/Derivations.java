package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The components that compute columns from one row at a time. */
final class Derivations extends ComponentConverter {
    private static final int LOWER = 0x100;
    private static final int UPPER = 0x200;

    /** Asks for the language's own rules of case, which few languages have. */
    private static final int LINGUISTIC = 0x1000000;

    private static final List<String> AUDITED = List.of(
            "ExecutionInstanceGUID PackageID PackageName VersionGUID StartTime MachineName UserName TaskName TaskID"
                    .split(" "));

    private final Feed input = input();
    private final Tag tag = new Tag("derive");
    private final List<String> dispositions = new ArrayList<>();

    /** New columns whose every fault is ignored. */
    private final List<Tag> lenient = new ArrayList<>();

    private Feed result = input;

    Derivations(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void derivedColumn() {
        for (Dts column : where(allColumns(), one -> !one.get("Expression").isBlank() || isNew(one))) {
            DataType type = typeOf(column);
            String text = translate(column, tag);
            boolean isCast = text.matches(Pattern.quote(type.cast()) + "(?:[\\w@.]+|\\[[^\\]]*]|\\w*\\([^()]*\\))");
            // A result is rounded into its column, or loses its time of day, where type= would refuse it.
            boolean mayRound = type.isDecimal() || type.kind().equals("DBDATE") || (!type.isText() && !isNew(column));
            boolean mayFail = type.isText() && text.matches("(?s).*(/|\\(DT_(?!W?STR)|SUBSTRING|LEFT|RIGHT).*");
            String value = mayRound && !isCast ? type.cast() + "(" + text + ")" : text;
            put(column, value, !mayRound && !isCast, mayFail ? Errors.onError(column) : "");
        }
        finish();
    }

    void dataConversion() {
        for (Dts column : outputColumns()) {
            String source = column.link("SourceInputColumnLineageID");
            DataType type = DataType.of(column);
            if (typeOf(source).isText() && !type.isText()) {
                tag.set("locale", Codes.locale(localeId()));
            }
            String value = type.cast() + Naming.column(input.nameOf(source));
            boolean takesComma = type.isText() && hasDecimalComma(source);
            put(column, takesComma ? "REPLACE(" + value + ", '.', ',')" : value, takesComma, "");
        }
        finish();
    }

    void copyColumn() {
        outputColumns()
                .forEach(column -> put(column, Naming.column(input.nameOf(column.link("copyColumnId"))), false, ""));
        finish();
    }

    void characterMap() {
        for (Dts column : allColumns()) {
            int flags = column.number("MapFlags");
            if ((flags & LINGUISTIC) != 0 && !Codes.locale(localeId()).matches("(?:tr|az|lt|el)-.*")) {
                flags &= ~LINGUISTIC;
            }
            refuseIf(
                    flags != 0 && flags != LOWER && flags != UPPER,
                    "It maps characters in a way other than upper or lower case. Use REPLACE, or a <script>.");
            if (isNew(column) || flags != 0) {
                String source = Naming.column(
                        input.nameOf(isNew(column) ? column.link("InputColumnLineageId") : column.lineage()));
                put(column, flags == 0 ? source : (flags == UPPER ? "UPPER(" : "LOWER(") + source + ")", false, "");
            }
        }
        finish();
    }

    void audit() {
        for (Dts column : outputColumns()) {
            int item = column.number("LineageItemSelected");
            refuseIf(
                    item < 0 || item >= AUDITED.size(),
                    "It adds an audit value (" + item + ") that is not known. Derive it by hand.");
            String value = scope.expressions().translate(DtsExpressions.reading("System::" + AUDITED.get(item)));
            put(column, DataType.of(column).kind().equals("GUID") ? "(DT_GUID)(" + value + ")" : value, false, "");
        }
        finish();
    }

    /** The expression of a column or an output. Sets the user's locale and collation, if it can depend on them. */
    String translate(Dts holder, Tag user) {
        refuseIf(
                !expression(holder.name() + "].[FriendlyExpression").isEmpty(),
                "An expression builds its expression. Write one that reads the variables instead.");
        List<String> read = new ArrayList<>();
        String text = scope.expressions()
                .translate(holder.get("Expression", holder.get("FriendlyExpression")), lineage -> {
                    read.add(lineage);
                    return input.nameOf(lineage);
                });
        boolean readsText =
                text.contains("\"") || read.stream().map(this::typeOf).anyMatch(DataType::isText);
        String code = text.replaceAll(DtsExpressions.LITERAL, "\"\"");
        if (readsText && code.matches("(?s).*[<>](?!=?\\s*-?\\d).*")) {
            user.set("collation", Codes.collation(localeId(), 0));
            note(Combinations.HYPHENS);
        }
        if (readsText && code.matches("(?is).*\\(\\s*DT_(?!W?STR|N?TEXT|BOOL).*")) {
            user.set("locale", Codes.locale(localeId()));
        }
        if (code.matches("(?is).*\\(\\s*DT_(?:W?STR|N?TEXT).*") && read.stream().anyMatch(this::hasDecimalComma)) {
            note(
                    "SSIS's locale gives a number a decimal comma when it is cast to text. Here it has a point; use FORMAT.");
        }
        return text;
    }

    private boolean hasDecimalComma(String lineage) {
        DataType type = typeOf(lineage);
        return (type.isFloat() || (type.places() > 0 && type.isDecimal()))
                && Codes.hasDecimalComma(Codes.locale(localeId()));
    }

    private static boolean isNew(Dts column) {
        return column.tag().equals("outputColumn");
    }

    private void put(Dts column, String expression, boolean typed, String otherDisposition) {
        DataType type = typeOf(column);
        result = isNew(column) ? result.plus(column) : result;
        int length = type.isBoundedText() ? type.length() : 0;
        String text = Errors.ignoresTruncation(column) ? Cuts.apply(expression, length) : expression;
        Tag computed = Tag.column(result.nameOf(column)).text(text);
        computed.set("type", typed || !text.equals(expression) ? type.ours() : null);
        List<String> own = List.of(Errors.ofConversion(column, type), otherDisposition);
        if (isNew(column) && Errors.ignoresAll(own)) {
            lenient.add(computed);
        } else {
            tag.add(computed);
            dispositions.addAll(own);
        }
    }

    /** The lenient columns get a {@code derive} of their own, so that its {@code on-error} covers no other. */
    private void finish() {
        Feed rows = input.holding(namesOf(lenient));
        if (!lenient.isEmpty()) {
            Tag first = new Tag("derive")
                    .set("collation", tag.get("collation"), "")
                    .set("locale", tag.get("locale"), "")
                    .set("on-error", "ignore")
                    .addAll(lenient);
            rows = tag.children().isEmpty() ? outputOf(add(first, input), "", rows) : through(first, rows);
        }
        if (tag.children().isEmpty()) {
            flow.give(output(0), result.at(rows.reference()));
            errors.giveNone(input);
        } else {
            become(tag, result, rows);
            errors.apply(tag, dispositions, rows);
        }
    }
}
