package dev.tributary.expression;

import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves names and checks types, turning phrases into terms. */
final class Checker {
    private final Context context;

    /** Each column that has been named with a qualifier, and how. */
    private final Map<Integer, String> qualifiedNames = new HashMap<>();

    private int branches;

    Checker(Context context) {
        this.context = context;
    }

    Site site(Phrase phrase) {
        return new Site(phrase.at(), context, branches == 0 ? Site.Role.ALWAYS : Site.Role.BRANCH);
    }

    Term check(Phrase phrase) {
        Site site = site(phrase);
        return switch (phrase.kind()) {
            case NUMBER -> NumberLiterals.read(phrase.text(), phrase.at());
            case TEXT -> Constant.of(phrase.at(), Type.STRING, phrase.text(), true);
            case BOOLEAN -> Constant.of(phrase.at(), Type.BOOLEAN, phrase.text().equalsIgnoreCase("true"), true);
            case NULL -> Constant.UNTYPED_NULL;
            case COLUMN -> column(phrase, site);
            case VARIABLE -> site.variable(phrase.text());
            case UNARY -> unary(phrase.text(), check(phrase.operand(0)), site);
            case BINARY -> binary(phrase, site);
            case CHOICE, WHEN -> choice(phrase, site);
            case IN -> {
                List<Term> written = checkAll(phrase, Integer.MAX_VALUE);
                yield site.fold(new Membership(
                        Comparison.refusingBlanks(site, written, site.unify(written)), context.collation()));
            }
            case CALL -> call(phrase, site);
            case STAR, DISTINCT -> throw site.mistake("only an aggregate takes that. Write a value.");
            case CAST, TRY_CAST -> cast(phrase, site);
            case SSIS_CAST ->
                SsisCasts.convert(site, check(phrase.operand(0)), site.placing(() -> SsisType.of(phrase)));
        };
    }

    /** The operands from {@code firstBranch} on are evaluated for some rows only. */
    private List<Term> checkAll(Phrase phrase, int firstBranch) {
        List<Term> terms = new ArrayList<>();
        for (Phrase operand : phrase.operands()) {
            int branch = terms.size() >= firstBranch ? 1 : 0;
            branches += branch;
            terms.add(check(operand));
            branches -= branch;
        }
        return terms;
    }

    private Term column(Phrase phrase, Site site) {
        Schema columns = context.columns();
        if (columns.size() == 0) {
            throw site.mistake("there are no columns here. Write @" + phrase.text()
                    + " for a parameter or variable, or put text in quotes.");
        }
        boolean qualified = !phrase.operands().isEmpty() && columns.find(phrase.text()) < 0;
        String name = qualified ? phrase.operand(0).text() : phrase.text();
        int index = site.placing(() -> columns.indexOf(name));
        String earlier = qualified ? qualifiedNames.putIfAbsent(index, phrase.text()) : null;
        if (earlier != null && !earlier.equalsIgnoreCase(phrase.text())) {
            throw site.mistake(earlier + " and " + phrase.text() + " are the one column \"" + name
                    + "\", since a qualifier is ignored. Give each its own name where they are joined, as in columns=\"left.*, right."
                    + name + " as Other" + name + "\".");
        }
        return new ColumnTerm(columns, index);
    }

    private static Term unary(String symbol, Term operand, Site site) {
        return switch (symbol) {
            case "!" -> site.compute(Type.BOOLEAN, row -> row.give(row.held(0) == 0), site.condition(operand));
            case "~" -> site.compute(site.integer(operand).type, row -> row.give(~row.held(0)), site.integer(operand));
            case "-" -> NumberFunctions.negate(site, site.number(operand));
            default -> site.number(operand);
        };
    }

    private Term binary(Phrase phrase, Site site) {
        String symbol = phrase.text();
        boolean isLogic = symbol.equals("&&") || symbol.equals("||");
        List<Term> both = checkAll(phrase, isLogic ? 1 : 2);
        Term left = both.get(0);
        Term right = both.get(1);
        if ((symbol.equals("||") || symbol.equals("&")) && seemsToJoinText(left, right)) {
            throw site.mistake("that operator does not take text. To join text, write + or CONCAT(a, b).");
        }
        return switch (symbol) {
            case "&&", "||" ->
                site.fold(new Logic(
                        symbol.equals("||"),
                        site(phrase.operand(0)).condition(left),
                        site(phrase.operand(1)).condition(right)));
            case "+", "-", "*", "/", "%" -> Arithmetic.of(site, symbol.charAt(0), left, right);
            case "&", "|", "^" -> Arithmetic.bitwise(site, symbol.charAt(0), left, right);
            default -> Comparison.of(site, symbol, left, right);
        };
    }

    private static boolean seemsToJoinText(Term left, Term right) {
        return (Types.isText(left) || Types.isText(right))
                && !left.type.equals(Type.BOOLEAN)
                && !right.type.equals(Type.BOOLEAN);
    }

    private Term choice(Phrase phrase, Site site) {
        List<Term> terms = checkAll(phrase, 1);
        Term condition = site(phrase.operand(0)).condition(terms.get(0));
        List<Term> both = site.unify(terms.subList(1, 3));
        return site.fold(new Choice(condition, both.get(0), both.get(1), phrase.kind() == Phrase.Kind.WHEN));
    }

    private Term call(Phrase phrase, Site site) {
        if (Formula.isAggregate(phrase)) {
            throw site.mistake(phrase.text() + " takes many rows, and this expression has one."
                    + " Compute it in an <aggregate>; within a row, use LEAST, GREATEST or +.");
        }
        BuiltIn function =
                site.placing(() -> BuiltIn.find(phrase.text(), phrase.operands().size()));
        if (function.takesDatePart() && phrase.operand(0).kind() == Phrase.Kind.COLUMN) {
            throw site(phrase.operand(0))
                    .mistake("a date part must be the same for every row, and this reads a column."
                            + " Put the part in quotes, as in " + function + "('day', ...).");
        }
        boolean isLazy = function == BuiltIn.COALESCE || function == BuiltIn.REPLACENULL;
        return function.bind(site, checkAll(phrase, isLazy ? 1 : Integer.MAX_VALUE));
    }

    private Term cast(Phrase phrase, Site site) {
        List<Term> terms = checkAll(phrase, Integer.MAX_VALUE);
        Type type = site.placing(() -> Type.parse(phrase.text()));
        TextStyle style = Casts.style(site, terms.get(1), terms.get(2));
        if (style == null) {
            return Casts.withoutFormat(type);
        }
        return phrase.kind() == Phrase.Kind.CAST || Constant.isUntyped(terms.get(0))
                ? Casts.exact(site, terms.get(0), type, style)
                : site.fold(new TryCast(terms.get(0), value -> Casts.exact(site, value, type, style)));
    }
}
