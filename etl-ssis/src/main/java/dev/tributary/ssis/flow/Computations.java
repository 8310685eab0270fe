package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The components that compute from one row at a time. */
final class Computations {
    private static final int LOWER = 0x100;
    private static final int UPPER = 0x200;

    /** Asks for the language's own rules of case, which few languages have. */
    private static final int LINGUISTIC = 0x1000000;

    private final Part part;
    private final Feed input;
    private final Tag tag;
    private final List<String> dispositions = new ArrayList<>();

    /** New columns whose every fault is ignored. */
    private final List<Tag> lenient = new ArrayList<>();

    private Feed result;

    private Computations(Part part, String element) {
        this.part = part;
        input = part.input();
        result = input;
        tag = new Tag(element);
    }

    /** Also sets the locale and the collation, if the expression can depend on them. */
    private String translate(Dts holder) {
        List<String> read = new ArrayList<>();
        String computed =
                part.place().takeExpression(part.propertyPrefix() + "[" + holder.name() + "].[FriendlyExpression]");
        if (!computed.isEmpty()) {
            throw new Unconvertible("An expression builds its expression. Write one that reads the variables instead.");
        }
        String text = part.place()
                .expressions()
                .translate(holder.get("Expression", holder.get("FriendlyExpression")), lineage -> {
                    read.add(lineage);
                    return input.nameOf(lineage);
                });
        boolean readsText = text.contains("\"")
                || read.stream()
                        .anyMatch(lineage ->
                                DataType.of(part.flow().origin(lineage)).isText());
        String code = text.replaceAll(Expressions.LITERAL, "\"\"");
        if (readsText && code.matches("(?s).*[<>](?!=?\\s*-?\\d).*")) {
            tag.set("collation", Codes.collation(part.localeId(), 0));
            Combinations.noteHyphens(part);
        }
        if (readsText && code.matches("(?is).*\\(\\s*DT_(?!W?STR|N?TEXT|BOOL).*")) {
            tag.set("locale", Codes.locale(part.localeId()));
        }
        if (code.matches("(?is).*\\(\\s*DT_(?:W?STR|N?TEXT).*") && read.stream().anyMatch(this::hasDecimalComma)) {
            part.place()
                    .note(
                            "SSIS's locale gives a number a decimal comma when it is cast to text. Here it has a point; use FORMAT.");
        }
        return text;
    }

    private boolean hasDecimalComma(String lineage) {
        DataType type = DataType.of(part.flow().origin(lineage));
        return (type.isFloat() || (type.places() > 0 && type.isDecimal()))
                && Codes.hasDecimalComma(Codes.locale(part.localeId()));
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
        Computations derive = new Computations(part, "derive");
        for (Dts column : Stream.concat(part.inputColumns().stream(), part.outputColumns().stream())
                .toList()) {
            if (!column.get("Expression").isBlank() || column.tag().equals("outputColumn")) {
                DataType type = part.typeOf(column);
                String text = derive.translate(column);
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
        Computations convert = new Computations(part, "derive");
        for (Dts column : part.outputColumns()) {
            String source = column.link("SourceInputColumnLineageID");
            if (DataType.of(part.flow().origin(source)).isText()
                    && !DataType.of(column).isText()) {
                convert.tag.set("locale", Codes.locale(part.localeId()));
            }
            String value = DataType.of(column).cast() + Names.term(convert.input.nameOf(source));
            boolean takesComma = DataType.of(column).isText() && convert.hasDecimalComma(source);
            convert.put(column, takesComma ? "REPLACE(" + value + ", '.', ',')" : value, takesComma);
        }
        convert.finish();
    }

    static void copyColumn(Part part) {
        Computations copy = new Computations(part, "derive");
        part.outputColumns()
                .forEach(column -> copy.put(column, Names.term(copy.input.nameOf(column.link("copyColumnId"))), false));
        copy.finish();
    }

    static void characterMap(Part part) {
        Computations map = new Computations(part, "derive");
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
        Computations audit = new Computations(part, "derive");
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

    /** A hash of the row stands for the random number. Like SSIS, it takes a new seed in each run. */
    static void percentageSampling(Part part) {
        Feed input = part.input();
        if (part.node().number("SamplingSeed") != 0) {
            throw new Unconvertible(
                    "Its seed picks the same rows in each run, and only SSIS knows which. Split on the HASH of a key, which picks others.");
        }
        int percent = part.node().number("SamplingValue");
        String hash = input.names().stream().map(Names::term).collect(joining(", ", "HASH(@run.id, ", ")"));
        String when = percent >= 100
                ? "true"
                : String.format(Locale.ROOT, "'%04x' > %s", Math.max(0, percent) * 0x10000 / 100, hash);
        part.place()
                .note(
                        "The sample has the same share of the rows as in SSIS, but other ones, and equal rows stay together.");
        Tag split = part.add(
                new Tag("split").add(new Tag("case").set("name", "selected").set("when", when)), input);
        Feed selected = input.at(part.side(split, "selected"));
        Feed rest = input.at(part.side(split, "default"));
        part.outputs().forEach(output -> part.flow().give(output, output.is("Selected") ? selected : rest));
    }

    static void conditionalSplit(Part part) {
        Computations split = new Computations(part, "split");
        List<Dts> cases = part.outputs().stream()
                .filter(output -> !output.is("IsDefaultOut"))
                .sorted(Comparator.comparing(output -> output.number("EvaluationOrder")))
                .toList();
        if (cases.isEmpty()) {
            split.finish();
            return;
        }
        Names names = new Names(List.of("default", "error"));
        Tag tag = part.add(split.tag, split.input);
        for (Dts output : cases) {
            String name = names.claim(Names.label(output.name()));
            tag.add(new Tag("case").set("name", name).set("when", split.translate(output)));
            part.flow().give(output, split.input.at(part.side(tag, name)));
        }
        Feed rest = split.input.at(part.side(tag, "default"));
        part.outputs().stream()
                .filter(output -> output.is("IsDefaultOut"))
                .forEach(output -> part.flow().give(output, rest));
        tag.set("null-condition", cases.stream().allMatch(Errors::ignores) ? "" : "error", "");
        Errors.apply(part, tag, cases.stream().map(Errors::onError).toList(), split.input);
    }
}
