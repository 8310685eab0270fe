package dev.tributary.ssis.scope;

import static java.util.stream.Collectors.joining;

import dev.tributary.plan.ListLexer;
import dev.tributary.xml.Tag;
import java.util.Collection;

/** Names and text as a package must write them. */
public final class Naming {
    private Naming() {}

    /** As a variable may be called. */
    public static String identifier(String name) {
        String plain = name.strip().replaceAll("[^\\p{L}\\p{N}_]+", "_");
        return plain.matches("[\\p{L}_].*") && !plain.matches("env|run|error") ? plain : "_" + plain;
    }

    /** As a task, a component or an output may be called. */
    public static String label(String name) {
        return name.replaceAll("[.,\\[\\]]|\\$(?=\\{)", "_").strip();
    }

    /** A column in an expression. */
    public static String column(String column) {
        boolean isBare = column.matches("[A-Za-z_][A-Za-z0-9_]*")
                && !column.matches(
                        "(?i)and|or|not|null|true|false|is|in|case|when|then|else|end|cast|try_cast|as|distinct|from|dt_.*");
        return isBare ? column : "[" + column.replace("]", "]]") + "]";
    }

    /** Text in an expression. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "''").replace("${", "$' + '{") + "'";
    }

    /** A variable or a parameter in an attribute. */
    public static String expanded(String variable) {
        return "${" + variable + "}";
    }

    public static Tag assignment(String variable, String expression) {
        return new Tag("set").set("variable", variable).text(expression);
    }

    /** An item of a list of columns. */
    public static String renamed(String from, String to) {
        return ListLexer.quote(from) + (from.equals(to) ? "" : " as " + ListLexer.quote(to));
    }

    public static String paired(String left, String right) {
        return ListLexer.quote(left) + (left.equals(right) ? "" : " = " + ListLexer.quote(right));
    }

    public static String list(Collection<String> names) {
        return names.stream().map(ListLexer::quote).collect(joining(", "));
    }
}
