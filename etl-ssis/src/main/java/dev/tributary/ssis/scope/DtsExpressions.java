package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.regex.Matcher.quoteReplacement;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rewrites SSIS's expressions. The language is ours, so only names change. */
public final class DtsExpressions {
    public static final String LITERAL = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String VARIABLE = "@\\[[^\\]]*]|@[\\p{L}_$][\\p{L}\\p{N}_$]*(?:::[\\p{L}\\p{N}_]+)?";
    private static final String COLUMN = "#\\{(?:.*?(?:\\]|:invalid)|\\d+)}|#\\d+";
    private static final Pattern TOKEN =
            Pattern.compile("(?s)" + LITERAL + "|" + VARIABLE + "|" + COLUMN + "|\\[[^\\]]*]");
    private static final Pattern PIECE = Pattern.compile("(?s)\\G\\s*(" + LITERAL + "|" + VARIABLE + ")\\s*(?:\\+|$)");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\s*(" + VARIABLE + ")\\s*:?=(?!=)(.*)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{4}|.)");
    private static final Pattern SEARCH =
            Pattern.compile("(?i)\\b(?:FINDSTRING|TOKEN|TOKENCOUNT|REPLACE)]?\\s*\\(|[=!]=");
    private static final int LONGEST = 200_000;

    private final DtsScope scope;
    private final Set<DtsVariable> open = new HashSet<>();

    /** Part of a text that is only joined together: a literal, or else a variable. */
    public record Piece(String text, @Nullable DtsVariable variable) {
        private String inAttribute() {
            return variable == null ? Tag.literal(text) : Naming.expanded(variable.name());
        }
    }

    DtsExpressions(DtsScope scope) {
        this.scope = scope;
    }

    static String bare(String reference) {
        return reference.substring(reference.lastIndexOf(':') + 1);
    }

    private static Stream<String> tokensOf(String expression) {
        return TOKEN.matcher(expression).results().map(MatchResult::group);
    }

    /** What the token of a variable or a column names, without its sign and its brackets. */
    private static String referenceIn(String token) {
        return token.substring(1).replaceFirst("(?s)^[\\[{](.*).$", "$1");
    }

    /** Their names, without namespaces. */
    public static List<String> variablesIn(String expression) {
        return tokensOf(expression)
                .filter(token -> token.startsWith("@"))
                .map(token -> bare(referenceIn(token)))
                .toList();
    }

    /** An expression that reads one variable. */
    public static String reading(String variable) {
        return "@[" + variable + "]";
    }

    public String translate(String expression) {
        return translate(expression, lineage -> {
            throw new Unconvertible("An expression names a column outside a data flow. Correct it in SSIS.");
        });
    }

    /** {@code columns} gives the name of the column with a lineage id. */
    public String translate(String expression, UnaryOperator<String> columns) {
        String text = expression.strip();
        refuseIf(text.isEmpty(), "It has an empty expression. Finish it in SSIS.");
        if (text.toUpperCase(Locale.ROOT).contains("GETDATE")) {
            scope.note(
                    "GETDATE() is the start of the run in UTC. For a local clock, use TO_ZONE(@run.started, 'Europe/Berlin').");
        }
        // A path may reach an expression through any variable or column, so where its text came from is not asked.
        if (SEARCH.matcher(text).find() && tokensOf(text).anyMatch(this::hasBackslash)) {
            scope.note(
                    "An expression may look for \\ in a path. Off Windows, loops and sources give paths with /. Make it take both, or use the loop's file.name.");
        }
        String result = TOKEN.matcher(text)
                .replaceAll(token ->
                        quoteReplacement(translateToken(token.group(), text.startsWith("(", token.end()), columns)));
        refuseIf(
                result.length() > LONGEST,
                "Its expression has more than " + LONGEST + " characters with its variables written out. Shorten it.");
        return text.matches(VARIABLE) && result.startsWith("(") ? result.substring(1, result.length() - 1) : result;
    }

    private String translateToken(String token, boolean isCalled, UnaryOperator<String> columns) {
        return switch (token.charAt(0)) {
            case '@' -> read(referenceIn(token));
            case '#' -> Naming.column(columns.apply(referenceIn(token)));
            case '[' -> isCalled ? token.replaceAll("\\W", "") : token;
            default -> token.replace("${", "$\\x007B");
        };
    }

    private boolean hasBackslash(String token) {
        return token.startsWith("@")
                ? scope.findVariable(referenceIn(token))
                        .filter(variable -> variable.saved().equals("\\"))
                        .isPresent()
                : token.startsWith("\"") && unquote(token).contains("\\");
    }

    /** SSIS evaluates a variable's expression whenever it is read, so it is written out in place. */
    private String read(String reference) {
        String ofSystem = isSystem(reference) ? SystemVariables.valueOf(bare(reference), scope) : "";
        if (!ofSystem.isEmpty()) {
            return ofSystem;
        }
        DtsVariable variable = scope.variable(reference);
        String value = variable.formula().isEmpty() ? null : inFormula(variable, this::translate);
        return value == null
                ? "@" + variable.name()
                : value.matches(LITERAL + "|@?[\\w.]+") ? value : "(" + value + ")";
    }

    private boolean isSystem(String reference) {
        return reference.startsWith("System::")
                || (!reference.contains("::") && scope.findVariable(reference).isEmpty());
    }

    private <T> T inFormula(DtsVariable variable, Function<String, T> work) {
        refuseIf(
                !open.add(variable),
                "The variable \"" + variable.original() + "\" depends on itself. Correct it in SSIS.");
        T result = work.apply(variable.formula());
        open.remove(variable);
        return result;
    }

    /** The pieces of an expression that only joins literals and variables. */
    public Optional<List<Piece>> pieces(String expression) {
        List<Piece> pieces = new ArrayList<>();
        int end = 0;
        for (Matcher piece = PIECE.matcher(expression); piece.find() && pieces.size() < LONGEST; end = piece.end()) {
            String token = piece.group(1);
            if (token.startsWith("\"")) {
                pieces.add(new Piece(unquote(token), null));
                continue;
            }
            if (isSystem(referenceIn(token))) {
                return Optional.empty();
            }
            DtsVariable variable = scope.variable(referenceIn(token));
            Optional<List<Piece>> inner = variable.formula().isEmpty()
                    ? Optional.of(List.of(new Piece(variable.saved(), variable)))
                    : inFormula(variable, this::pieces);
            if (inner.isEmpty()
                    || (!variable.type().equals("string") && !piece.group().equals(expression))) {
                return Optional.empty();
            }
            pieces.addAll(inner.get());
        }
        return end == expression.length() ? Optional.of(pieces) : Optional.empty();
    }

    /** Its value, if no task can change that. */
    public Optional<String> constant(String expression) {
        return pieces(expression)
                .filter(all -> all.stream().allMatch(piece -> piece.variable == null || piece.variable.isConstant()))
                .map(all -> all.stream().map(Piece::text).collect(joining()));
    }

    /** The expression as an attribute. One that computes is put into a variable just before the task. */
    public String template(String expression, String purpose) {
        return pieces(expression)
                .map(all -> all.stream().map(Piece::inAttribute).collect(joining()))
                .orElseGet(() -> computed(purpose, translate(expression)));
    }

    /** The same for a path, with the slashes that every system takes. */
    public String path(String expression, String purpose) {
        Optional<List<Piece>> pieces = pieces(expression);
        if (pieces.isEmpty()) {
            Matcher texts = Pattern.compile(LITERAL).matcher(translate(expression));
            return computed(
                    purpose,
                    texts.replaceAll(text -> quoteReplacement(text.group().replace("\\\\", "/"))));
        }
        pieces.filter(all -> all.size() == 1).map(all -> all.get(0).variable).ifPresent(DtsVariable::useAsPath);
        return template(expression, purpose).replace('\\', '/');
    }

    /** The {@code :name} by which SQL can bind a variable. */
    public String bindable(String reference) {
        if (isSystem(reference)) {
            String value = read(reference);
            return ":"
                    + (value.matches("@[\\w.]+") ? value.substring(1) : store(bare(reference), typeOf(value), value));
        }
        DtsVariable variable = scope.variable(reference);
        if (!variable.formula().isEmpty()) {
            scope.document().before(Naming.assignment(variable.target(), inFormula(variable, this::translate)));
        }
        return ":" + variable.name();
    }

    private static String typeOf(String value) {
        return value.matches("GETDATE\\(\\)|cast\\(.* as timestamp\\)")
                ? "timestamp"
                : value.matches("\\(?-?\\d+L?\\)?") ? "int64" : value.equals("false") ? "boolean" : "string";
    }

    /** Sets a variable of our own before the task, and returns the text of an attribute that uses it. */
    public String computed(String purpose, String translated) {
        return Naming.expanded(store(purpose, "string", translated));
    }

    private String store(String purpose, String type, String translated) {
        Tag variable = new Tag("variable").set("type", type, "string");
        String name = scope.document().declareOnce(purpose, ".value", type + " " + translated, variable);
        scope.document().before(Naming.assignment(name, translated));
        return name;
    }

    /** For {@code @name = value}. SSIS rounds a number into an integer variable. */
    public Tag assignment(String text) {
        Matcher parts = ASSIGNMENT.matcher(text);
        refuseIf(!parts.matches(), "Its expression sets no variable. Remove it, or write it as an assignment.");
        DtsVariable variable = scope.variable(referenceIn(parts.group(1)));
        refuseIf(variable.isGivenAwayBy(parts.group(2)), Passwords.FOUND);
        String value = translate(parts.group(2));
        boolean mayHaveFraction =
                variable.type().startsWith("int") && value.matches("(?s).*(\\d\\.\\d|DT_R|DT_NUMERIC|DT_DECIMAL).*");
        return Naming.assignment(variable.target(), mayHaveFraction ? "(DT_I8)(" + value + ")" : value);
    }

    static String unquote(String literal) {
        return ESCAPE.matcher(literal.substring(1, literal.length() - 1)).replaceAll(escape -> {
            String code = escape.group(1);
            return quoteReplacement(
                    code.length() > 1
                            ? Character.toString(Integer.parseInt(code.substring(1), 16))
                            : StringUtils.replaceChars(code, "abfnrtv", "\007\b\f\n\r\t\013"));
        });
    }

    static String quote(String text) {
        return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\r", "\\r").replace("\n", "\\n") + '"';
    }
}
