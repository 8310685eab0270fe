package dev.tributary.ssis.scope;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites SSIS's expressions. The language is ours, so only names change. */
public final class Expressions {
    public static final String LITERAL = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String VARIABLE = "@\\[([^\\]]*)]|@([\\p{L}_$][\\p{L}\\p{N}_$]*(?:::[\\p{L}\\p{N}_]+)?)";
    private static final Pattern TOKEN = Pattern.compile(
            LITERAL + "|" + VARIABLE + "|#\\{(.*?(?:\\]|:invalid)|\\d+)}|#(\\d+)|\\[[^\\]]*]", Pattern.DOTALL);
    private static final Pattern PIECE =
            Pattern.compile("\\G\\s*(?:(" + LITERAL + ")|" + VARIABLE + ")\\s*(?:\\+|$)", Pattern.DOTALL);
    private static final Pattern ASSIGNMENT =
            Pattern.compile("\\s*(?:" + VARIABLE + ")\\s*:?=(?!=)(.*)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{4}|.)");
    private static final Pattern SEARCH =
            Pattern.compile("(?i)\\b(?:FINDSTRING|TOKEN|TOKENCOUNT|REPLACE)]?\\s*\\(|[=!]=");
    private static final int LONGEST = 200_000;

    private final Place place;
    private final Set<Variable> open = new HashSet<>();

    /** Part of a text that is only joined together: a literal, or else a variable. */
    public record Piece(String text, @Nullable Variable variable) {}

    Expressions(Place place) {
        this.place = place;
    }

    static String bare(String reference) {
        return reference.substring(reference.lastIndexOf(':') + 1);
    }

    /** Their names, without namespaces. */
    public static List<String> variablesIn(String expression) {
        return TOKEN.matcher(expression)
                .results()
                .filter(token -> token.group().startsWith("@"))
                .map(token -> bare(Objects.requireNonNullElse(token.group(1), token.group(2))))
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
        if (expression.isBlank()) {
            throw new Unconvertible("It has an empty expression. Finish it in SSIS.");
        }
        if (expression.toUpperCase(Locale.ROOT).contains("GETDATE")) {
            place.note(
                    "GETDATE() is the start of the run in UTC. For a local clock, use TO_ZONE(@run.started, 'Europe/Berlin').");
        }
        if (maySeekBackslash(expression)) {
            place.note(
                    "An expression may look for \\ in a path. Off Windows, loops and sources give paths with /. Make it take both, or use the loop's file.name.");
        }
        String result = TOKEN.matcher(expression.strip())
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group().charAt(0)) {
                            case '@' -> read(Objects.requireNonNullElse(token.group(1), token.group(2)));
                            case '#' ->
                                Names.term(columns.apply(Objects.requireNonNullElse(token.group(3), token.group(4))));
                            case '[' ->
                                expression.strip().startsWith("(", token.end())
                                        ? token.group().replaceAll("\\W", "")
                                        : token.group();
                            default -> token.group().replace("${", "$\\x007B");
                        }));
        if (result.length() > LONGEST) {
            throw new Unconvertible("Its expression has more than " + LONGEST
                    + " characters with its variables written out. Shorten it.");
        }
        return expression.strip().matches(VARIABLE) && result.startsWith("(")
                ? result.substring(1, result.length() - 1)
                : result;
    }

    /** A path may reach an expression through any variable or column, so where its text came from is not asked. */
    private boolean maySeekBackslash(String expression) {
        return SEARCH.matcher(expression).find()
                && TOKEN.matcher(expression).results().anyMatch(token -> switch (token.group()
                        .charAt(0)) {
                    case '"' -> unquote(token.group()).contains("\\");
                    case '@' ->
                        place.findVariable(Objects.requireNonNullElse(token.group(1), token.group(2)))
                                .filter(variable -> variable.saved().equals("\\"))
                                .isPresent();
                    default -> false;
                });
    }

    /** SSIS evaluates a variable's expression whenever it is read, so it is written out in place. */
    private String read(String reference) {
        if (isSystem(reference)) {
            String value = SystemVariables.valueOf(bare(reference), place);
            if (!value.isEmpty()) {
                return value;
            }
        }
        Variable variable = place.variable(reference);
        if (variable.formula().isEmpty()) {
            return "@" + variable.name();
        }
        String value = within(variable, () -> translate(variable.formula()));
        return value.matches(LITERAL + "|@?[\\w.]+") ? value : "(" + value + ")";
    }

    private boolean isSystem(String reference) {
        return reference.startsWith("System::")
                || (!reference.contains("::") && place.findVariable(reference).isEmpty());
    }

    private <T> T within(Variable variable, Supplier<T> work) {
        if (!open.add(variable)) {
            throw new Unconvertible(
                    "The variable \"" + variable.original() + "\" depends on itself. Correct it in SSIS.");
        }
        T result = work.get();
        open.remove(variable);
        return result;
    }

    /** The pieces of an expression that only joins literals and variables. */
    public Optional<List<Piece>> pieces(String expression) {
        List<Piece> pieces = new ArrayList<>();
        int end = 0;
        for (Matcher piece = PIECE.matcher(expression); piece.find() && pieces.size() < LONGEST; end = piece.end()) {
            if (piece.group(1) != null) {
                pieces.add(new Piece(unquote(piece.group(1)), null));
                continue;
            }
            String reference = Objects.requireNonNullElse(piece.group(2), piece.group(3));
            if (isSystem(reference)) {
                return Optional.empty();
            }
            Variable variable = place.variable(reference);
            Optional<List<Piece>> inner = variable.formula().isEmpty()
                    ? Optional.of(List.of(new Piece(variable.saved(), variable)))
                    : within(variable, () -> pieces(variable.formula()));
            if (inner.isEmpty() || (!variable.type().equals("string") && end + expression.length() - piece.end() > 0)) {
                return Optional.empty();
            }
            pieces.addAll(inner.get());
        }
        return end == expression.length() ? Optional.of(pieces) : Optional.empty();
    }

    /** Its value, if no task can change that. */
    public Optional<String> constant(String expression) {
        return pieces(expression)
                .filter(pieces ->
                        pieces.stream().allMatch(piece -> piece.variable == null || piece.variable.isConstant()))
                .map(pieces -> pieces.stream().map(Piece::text).collect(joining()));
    }

    /** The expression as an attribute. One that computes is put into a variable just before the task. */
    public String template(String expression, String purpose) {
        return pieces(expression)
                .map(pieces -> pieces.stream()
                        .map(piece ->
                                piece.variable == null ? Tag.literal(piece.text) : "${" + piece.variable.name() + "}")
                        .collect(joining()))
                .orElseGet(() -> "${" + computed(purpose, "string", translate(expression)) + "}");
    }

    /** The same for a path, with the slashes that every system takes. */
    public String path(String expression, String purpose) {
        Optional<List<Piece>> pieces = pieces(expression);
        if (pieces.isPresent()) {
            pieces.filter(all -> all.size() == 1)
                    .map(all -> all.get(0).variable())
                    .ifPresent(Variable::useAsPath);
            return template(expression, purpose).replace('\\', '/');
        }
        String slashed = Pattern.compile(LITERAL)
                .matcher(translate(expression))
                .replaceAll(text -> Matcher.quoteReplacement(text.group().replace("\\\\", "/")));
        return "${" + computed(purpose, "string", slashed) + "}";
    }

    /** The name by which SQL can bind a variable. {@code type} is for those of SSIS itself. */
    public String bindable(String reference, String type) {
        if (isSystem(reference)) {
            String value = read(reference);
            return value.matches("@[\\w.]+")
                    ? value.substring(1)
                    : computed(bare(reference), typeOf(value, type), value);
        }
        Variable variable = place.variable(reference);
        if (!variable.formula().isEmpty()) {
            place.document()
                    .before(Tag.assignment(variable.target(), within(variable, () -> translate(variable.formula()))));
        }
        return variable.name();
    }

    private static String typeOf(String value, String fallback) {
        return value.matches("GETDATE\\(\\)|cast\\(.* as timestamp\\)")
                ? "timestamp"
                : value.matches("\\(?-?\\d+L?\\)?") ? "int64" : value.equals("false") ? "boolean" : fallback;
    }

    /** Sets a variable of our own before the task, and returns its name. */
    public String computed(String purpose, String type, String translated) {
        String name = place.document()
                .declareOnce(
                        Names.identifier(purpose) + ".value",
                        type + " " + translated,
                        new Tag("variable").set("type", type, "string"));
        place.document().before(Tag.assignment(name, translated));
        return name;
    }

    /** For {@code @name = value}. SSIS rounds a number into an integer variable. */
    public Tag assignment(String text) {
        Matcher parts = ASSIGNMENT.matcher(text);
        if (!parts.matches()) {
            throw new Unconvertible("Its expression sets no variable. Remove it, or write it as an assignment.");
        }
        Variable variable = place.variable(Objects.requireNonNullElse(parts.group(1), parts.group(2)));
        if (variable.isGivenAwayBy(parts.group(3))) {
            throw Passwords.found();
        }
        String value = translate(parts.group(3));
        boolean mayHaveFraction =
                variable.type().startsWith("int") && value.matches("(?s).*(\\d\\.\\d|DT_R|DT_NUMERIC|DT_DECIMAL).*");
        return Tag.assignment(variable.target(), mayHaveFraction ? "(DT_I8)(" + value + ")" : value);
    }

    public static String unquote(String literal) {
        return ESCAPE.matcher(literal.substring(1, literal.length() - 1)).replaceAll(escape -> {
            String code = escape.group(1);
            int known = "abfnrtv".indexOf(code);
            return Matcher.quoteReplacement(
                    code.length() > 1
                            ? Character.toString(Integer.parseInt(code.substring(1), 16))
                            : known < 0 ? code : "\007\b\f\n\r\t\013".substring(known, known + 1));
        });
    }

    public static String quote(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n")
                + '"';
    }
}
