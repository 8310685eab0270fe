package dev.tributary.ssis.scope;

import static java.util.Objects.requireNonNullElse;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.xml.Tag;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A variable or a parameter of SSIS. One that no task sets becomes a parameter. */
public final class DtsVariable {
    private static final Map<Integer, String> TYPES = Codes.table("2 int32 3 int32 16 int32 17 int32 19 int64 20 int64"
            + " 21 int64 4 float64 5 float64 14 decimal(38,10) 7 timestamp 11 boolean");

    /** A project's parameters have .NET's type codes. */
    private static final Map<Integer, String> DOT_NET_TYPES = Codes.table("5 int32 6 int32 7 int32 9 int32 10 int64"
            + " 11 int64 12 int64 13 float64 14 float64 15 decimal(38,10) 16 timestamp 3 boolean");

    private static final int OBJECT = 13;
    private static final Pattern US_DATE =
            Pattern.compile("(\\d{1,2})/(\\d{1,2})/(\\d{4})(?: (\\d{1,2}):(\\d\\d):(\\d\\d)(?: ([AP])M)?)?");

    private final Document home;
    private final Dts declaration;
    private final String original;
    private final String type;
    private final String saved;
    private final boolean secret;
    private boolean assigned;
    private boolean isPath;
    private String name = "";

    /** The declaration is absent for a parameter of a project whose file is not at hand. */
    DtsVariable(Document home, Dts declaration, String original) {
        this.home = home;
        this.declaration = declaration;
        this.original = original;
        boolean isOfProject = declaration.tag().equals("Parameter");
        Dts stored = declaration.child("VariableValue");
        int code = (stored.exists() && !isOfProject ? stored : declaration).number("DataType");
        type = (isOfProject ? DOT_NET_TYPES : TYPES).getOrDefault(code, "string");
        String value = stored.exists() ? stored.text() : declaration.get("ParameterValue", declaration.get("Value"));
        saved = stored.children().isEmpty() && (code != OBJECT || isOfProject) ? value : "";
        secret = declaration.is("Sensitive")
                || home.isPassword(original)
                || (type.equals("string")
                        && (Passwords.isName(original) || Passwords.isIn(saved) || Passwords.isInOptions(saved)));
        assigned = declaration.tag().equals("Variable") && home.isAssigned(original);
    }

    public String type() {
        return type;
    }

    public String original() {
        return original;
    }

    boolean hasId(String id) {
        return !id.isEmpty() && id.equalsIgnoreCase(declaration.get("DTSID", declaration.get("ID")));
    }

    /** The expression that SSIS evaluates each time it is read, or empty. */
    public String formula() {
        String expression = declaration.get("Expression").strip();
        return declaration.is("EvaluateAsExpression") && !isGivenAwayBy(expression) ? expression : "";
    }

    /** Whether it is a secret, and an expression for its value is that secret in quotes. */
    boolean isGivenAwayBy(String expression) {
        return secret && expression.strip().matches("(?!\"\")" + DtsExpressions.LITERAL);
    }

    /** The value that was saved with the package. It may hold a password. */
    public String saved() {
        return saved;
    }

    boolean isConstant() {
        return !assigned && declaration.exists() && formula().isEmpty();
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
            name = home.declare(Naming.identifier(original), this::toTag);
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
        boolean isMissing =
                !declaration.exists() || (saved.isBlank() && (!type.equals("string") || (isPath && !assigned)));
        Tag tag = new Tag(assigned ? "variable" : "parameter").set("name", name).set("type", type, "string");
        if (!secret && !isMissing && formula().isEmpty()) {
            tag.setLiteral(assigned ? "value" : "default", plainValue());
        }
        if (secret && assigned && formula().isEmpty() && !saved.isEmpty()) {
            tag.add(Document.note("The first value of " + name + " may be a password, so it was not copied."
                    + " If it is read before a task sets it, give it a value or set it from a secret parameter."));
        }
        return tag.set("secret", secret && !assigned, false).set("description", Document.describe(declaration), "");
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
        if (!date.matches()) {
            return text;
        }
        IntUnaryOperator part = group -> Integer.parseInt(requireNonNullElse(date.group(group), "0"));
        int hour = date.group(7) == null
                ? part.applyAsInt(4)
                : part.applyAsInt(4) % 12 + (date.group(7).equals("P") ? 12 : 0);
        String day = String.format(Locale.ROOT, "%s-%02d-%02d", date.group(3), part.applyAsInt(1), part.applyAsInt(2));
        return String.format(Locale.ROOT, "%s %02d:%02d:%02d", day, hour, part.applyAsInt(5), part.applyAsInt(6));
    }
}
