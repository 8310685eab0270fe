package dev.tributary.expression;

import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression as it was written: parsed, but not yet checked against any columns. */
public final class Formula {
    /** The most levels of nesting. Each operator of a chain such as {@code a + b + c} is one. */
    public static final int DEEPEST = 256;

    public static final String NO_EXPANSION =
            "an expression takes no ${...}. Write @name, outside quotes, for a parameter or variable.";

    private static final List<String> AGGREGATES = List.of("count", "sum", "avg", "min", "max");

    private final Phrase root;

    /**
     * A call of count, sum, avg, min or max.
     *
     * @param function its name in lower case
     * @param argument null for {@code count(*)}
     * @param text the call as it was written
     */
    public record AggregateCall(
            String function, boolean distinct, @Nullable Formula argument, String text) {}

    private Formula(Phrase root) {
        this.root = root;
    }

    /** Throws a {@link Mistake} that has its place in the text. */
    public static Formula parse(String text) {
        if (text.isBlank()) {
            throw new Mistake("the expression is empty. Write one.");
        }
        return new Formula(Parser.parse(text.strip()));
    }

    /** Checks names and types. The result has the type that the expression gives by itself. */
    public Expression bind(Context context) {
        return new Expression(new Checker(context).check(root));
    }

    /** The same, and then converts as {@code cast} does. */
    public Expression bindAs(Type type, Context context) {
        Checker checker = new Checker(context);
        return new Expression(Casts.exact(checker.site(root), checker.check(root), type, context.style()));
    }

    /** The same as {@link #bind}, for an expression that must be a Boolean. */
    public Expression bindCondition(Context context) {
        Checker checker = new Checker(context);
        return new Expression(checker.site(root).condition(checker.check(root)));
    }

    /** The aggregates in it, from left to right. */
    public List<AggregateCall> aggregates() {
        List<AggregateCall> calls = new ArrayList<>();
        replaceAggregates(root, call -> {
            calls.add(describe(call));
            return call;
        });
        return calls;
    }

    /** Throws a {@link Mistake} if it calls what is neither an aggregate nor a function, outside any aggregate. */
    public void requireKnownAggregates() {
        requireKnownAggregates(root);
    }

    private static void requireKnownAggregates(Phrase phrase) {
        if (isAggregate(phrase)) {
            return;
        }
        String name = phrase.text();
        if (phrase.kind() == Phrase.Kind.CALL && !BuiltIn.names().contains(name.toUpperCase(Locale.ROOT))) {
            throw phrase.at()
                    .mistake("there is no aggregate or function " + name + ". The aggregates are "
                            + Wording.list(AGGREGATES) + "." + meantBy(name));
        }
        phrase.operands().forEach(Formula::requireKnownAggregates);
    }

    /** Knows the names that SSIS and dialects of SQL have. */
    private static String meantBy(String name) {
        Optional<String> ours = switch (name.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "average", "mean" -> Optional.of("avg");
            case "total" -> Optional.of("sum");
            case "minimum" -> Optional.of("min");
            case "maximum" -> Optional.of("max");
            case "countall", "countbig" -> Optional.of("count(*)");
            case "countdistinct", "distinctcount", "nunique" -> Optional.of("count(distinct x)");
            default -> Wording.nearest(name, AGGREGATES).or(() -> Wording.nearest(BuiltIn.ours(name), BuiltIn.names()));
        };
        return ours.map(meant -> " Did you mean \"" + meant + "\"?").orElse("");
    }

    /** This formula with each of its {@link #aggregates} read from the column of that name, to be bound over totals. */
    public Formula overTotals(List<String> columns) {
        Iterator<String> names = columns.iterator();
        return new Formula(replaceAggregates(root, call -> Phrase.of(Phrase.Kind.COLUMN, names.next(), call.at())));
    }

    /** The indexes of the columns that it names, from left to right. Names that the schema lacks are left out. */
    public int[] columnsIn(Schema schema) {
        return columnsIn(root, schema).distinct().toArray();
    }

    private static IntStream columnsIn(Phrase phrase, Schema schema) {
        return phrase.kind() == Phrase.Kind.COLUMN && schema.find(phrase.text()) >= 0
                ? IntStream.of(schema.find(phrase.text()))
                : phrase.operands().stream().flatMapToInt(operand -> columnsIn(operand, schema));
    }

    /** The names of the parameters and variables that it reads. */
    public Set<String> variables() {
        return variablesIn(root).collect(Collectors.toSet());
    }

    private static Stream<String> variablesIn(Phrase phrase) {
        return phrase.kind() == Phrase.Kind.VARIABLE
                ? Stream.of(phrase.text())
                : phrase.operands().stream().flatMap(Formula::variablesIn);
    }

    static boolean isAggregate(Phrase phrase) {
        return phrase.kind() == Phrase.Kind.CALL
                && AGGREGATES.contains(phrase.text().toLowerCase(Locale.ROOT));
    }

    private static Phrase replaceAggregates(Phrase phrase, UnaryOperator<Phrase> replacement) {
        if (isAggregate(phrase)) {
            return replacement.apply(phrase);
        }
        List<Phrase> operands = new ArrayList<>();
        for (Phrase operand : phrase.operands()) {
            operands.add(replaceAggregates(operand, replacement));
        }
        return Phrase.of(phrase.kind(), phrase.text(), phrase.at(), operands);
    }

    private static AggregateCall describe(Phrase call) {
        String function = call.text().toLowerCase(Locale.ROOT);
        if (call.operands().size() != 1 || (call.operand(0).kind() == Phrase.Kind.STAR && !function.equals("count"))) {
            throw call.at().mistake(function + " takes one value. Write it like " + function + "(amount).");
        }
        Phrase argument = call.operand(0);
        boolean distinct = argument.kind() == Phrase.Kind.DISTINCT;
        return new AggregateCall(
                function,
                distinct,
                argument.kind() == Phrase.Kind.STAR ? null : new Formula(distinct ? argument.operand(0) : argument),
                call.at().text());
    }

    @Override
    public String toString() {
        return root.at().text();
    }
}
