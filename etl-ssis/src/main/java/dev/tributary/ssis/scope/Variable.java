package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A variable or a parameter of SSIS. One that no task sets becomes a parameter. */
public final class Variable {
    private static final Map<Integer, String> TYPES = Map.ofEntries(
            Map.entry(2, "int32"),
            Map.entry(3, "int32"),
            Map.entry(16, "int32"),
            Map.entry(17, "int32"),
            Map.entry(19, "int64"),
            Map.entry(20, "int64"),
            Map.entry(21, "int64"),
            Map.entry(4, "float64"),
            Map.entry(5, "float64"),
            Map.entry(14, "decimal(38,10)"),
            Map.entry(7, "timestamp"),
            Map.entry(11, "boolean"));

    /** .NET's type codes, which a project's parameters have, as the codes of a package. */
    private static final Map<Integer, Integer> FROM_DOT_NET = Map.ofEntries(
            Map.entry(3, 11),
            Map.entry(5, 16),
            Map.entry(6, 17),
            Map.entry(7, 2),
            Map.entry(9, 3),
            Map.entry(10, 19),
            Map.entry(11, 20),
            Map.entry(12, 21),
            Map.entry(13, 4),
            Map.entry(14, 5),
            Map.entry(15, 14),
            Map.entry(16, 7));

    private static final Pattern US_DATE =
            Pattern.compile("(\\d{1,2})/(\\d{1,2})/(\\d{4})(?: (\\d{1,2}):(\\d\\d):(\\d\\d)(?: ([AP])M)?)?");

    private final Document home;
    private final Dts declaration;
    private final String original;
    private final String type;
    private final @Nullable String value;
    private final boolean secret;
    private boolean assigned;
    private boolean isPath;
    private String name = "";

    Variable(Document home, Dts declaration, String original, String type, @Nullable String value) {
        this.home = home;
        this.declaration = declaration;
        this.original = original;
        this.type = type;
        this.value = value;
        secret = declaration.is("Sensitive")
                || home.isPassword(original)
                || (type.equals("string")
                        && (Passwords.isName(original) || Passwords.isIn(saved()) || Passwords.isInOptions(saved())));
        assigned = declaration.tag().equals("Variable") && home.isAssigned(original);
    }

    static Variable of(Document home, Dts declared) {
        Dts stored = declared.child("VariableValue");
        int code = declared.tag().equals("Parameter")
                ? FROM_DOT_NET.getOrDefault(declared.number("DataType"), 8)
                : (stored.exists() ? stored : declared).number("DataType");
        String value = stored.exists() ? stored.text() : declared.get("ParameterValue", declared.get("Value"));
        boolean isObject = !stored.children().isEmpty() || code == 13;
        return new Variable(home, declared, declared.name(), TYPES.getOrDefault(code, "string"), isObject ? "" : value);
    }

    public String type() {
        return type;
    }

    public String original() {
        return original;
    }

    String id() {
        return declaration.get("DTSID", declaration.get("ID"));
    }

    /** The expression that SSIS evaluates each time it is read, or empty. */
    public String formula() {
        String expression = declaration.get("Expression").strip();
        return declaration.is("EvaluateAsExpression") && !isGivenAwayBy(expression) ? expression : "";
    }

    /** Whether it is a secret, and an expression for its value is that secret in quotes. */
    boolean isGivenAwayBy(String expression) {
        return secret && expression.strip().matches("(?!\"\")" + Expressions.LITERAL);
    }

    /** The value that was saved with the package. It may hold a password. */
    public String saved() {
        return value == null ? "" : value;
    }

    public boolean isConstant() {
        return !assigned && value != null && formula().isEmpty();
    }

    /** Whether to declare it even if nothing uses it, since a caller may set it. Connection strings become URLs instead. */
    boolean isPartOfInterface() {
        return !declaration.tag().equals("Variable")
                && !secret
                && !saved().matches("(?is).*(data source|provider|server)\\s*=.*;.*");
    }

    /** Its name in the package. Asking declares it. */
    public String name() {
        if (name.isEmpty()) {
            name = home.declare(Names.identifier(original), this::toTag);
        }
        return name;
    }

    /** The same, for a task that sets it. */
    public String target() {
        assigned = true;
        return name();
    }

    /** It is the whole of a path, so if it was saved empty, whoever runs the package must give it. */
    void useAsPath() {
        isPath = true;
    }

    private Tag toTag() {
        boolean isUnset = secret
                || value == null
                || !formula().isEmpty()
                || (value.isBlank() && (!type.equals("string") || (isPath && !assigned)));
        Tag tag = new Tag(assigned ? "variable" : "parameter").set("name", name).set("type", type, "string");
        if (!isUnset) {
            tag.set(assigned ? "value" : "default", Tag.literal(plainValue()));
        }
        if (secret && assigned && formula().isEmpty() && !saved().isEmpty()) {
            tag.add(
                    Tag.comment(
                            Place.NOTE + "The first value of " + name
                                    + " may be a password, so it was not copied. If it is read before a task sets it, give it a value or set it from a secret parameter."));
        }
        return tag.set("secret", secret && !assigned, false).set("description", Place.describe(declaration), "");
    }

    private String plainValue() {
        return switch (type) {
            case "timestamp" -> timestamp(saved());
            case "boolean" -> Boolean.toString(!saved().matches("(?i)0|false"));
            default -> saved();
        };
    }

    /** SSIS saves a date month first, whatever the locale. */
    static String timestamp(String text) {
        Matcher date = US_DATE.matcher(text.matches("\\d+:.*") ? "12/30/1899 " + text : text.strip());
        if (date.matches()) {
            int hour = date.group(4) == null ? 0 : Integer.parseInt(date.group(4));
            return String.format(
                    Locale.ROOT,
                    "%s-%02d-%02d %02d:%s:%s",
                    date.group(3),
                    Integer.parseInt(date.group(1)),
                    Integer.parseInt(date.group(2)),
                    date.group(7) == null ? hour : hour % 12 + (date.group(7).equals("P") ? 12 : 0),
                    Objects.requireNonNullElse(date.group(5), "00"),
                    Objects.requireNonNullElse(date.group(6), "00"));
        }
        return text;
    }
}
