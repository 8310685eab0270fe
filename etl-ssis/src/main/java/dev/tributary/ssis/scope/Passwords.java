package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises passwords, so that none is copied. */
public final class Passwords {
    private static final Pattern NAME = Pattern.compile(
            "(?i)pass(?:word|wort|wd|phrase)|pwd|secret|token|api_?key|senha|contrase|kennwort|motdepasse|(?<![a-z])pass$");
    private static final Pattern IN_TEXT = Pattern.compile("(?i)(?:password|pwd|secret)\\s*=\\s*N?'[^']"
            + "|(?:^|[;'\"\\s/-])(?:password|pwd)=(?![;'\"\\s?:@]|\\$\\{|$|\\w+\\.\\[?(?:password|pwd))"
            + "|;\\s*(?:password|pwd)\\s*=\\s*(?:[^;'\"\\s$]|\"[^\"]*\";)"
            + "|(?:accountkey|accesskey|accesssignature|secret|api_?key|[?&]sig)=[\\w+/%]"
            + "|identified\\s+by\\s|://[^/\\s:@]+:[^/\\s@$]+@");
    private static final Pattern OPTION = Pattern.compile(
            "(?:^|\\s)(?:[-/](?:[Pp](?!ath|ar|ro|ort|ackage)|pw)|(?i:[-/]{1,2}(?:password|passwd|pass|pwd|decrypt)))(?:[\\s:=]*)(?!\\$\\{)[^\\s:=]");
    private static final Pattern JOINED = Pattern.compile(
            "(?i)(?:(?:password|pwd)\\s*=|[\\s\"](?:(?-i:-P)|--?password))\\s*'?\"\\s*\\+\\s*@\\[?(?:[^\\]:]*::)?(\\w+)");

    private Passwords() {}

    static boolean isName(String name) {
        return NAME.matcher(name).find();
    }

    static boolean isIn(String text) {
        return IN_TEXT.matcher(text).find();
    }

    /** Whether a value is a program's options, with a password among them. A path such as /pub is not. */
    static boolean isInOptions(String value) {
        return value.matches("(?s)\\s*-.*|(?:.*\\s)?[-/]\\w.*\\s[-/]\\w.*")
                && OPTION.matcher(value).find();
    }

    /** Throws if the element would give one away. */
    public static void refuseIn(Tag tag) {
        if (tag.tree().flatMap(Tag::values).anyMatch(Passwords::isIn)) {
            throw found();
        }
    }

    public static void refuseInArguments(String commandLine) {
        if (OPTION.matcher(commandLine).find()) {
            throw found();
        }
    }

    static Unconvertible found() {
        return new Unconvertible(
                "Its text seems to hold a password, which is never copied. Write it again with a secret parameter.");
    }

    /** The variables that expressions use as passwords, whatever they are called. */
    static Set<String> variablesIn(Dts file) {
        Set<String> names = new HashSet<>();
        for (Dts element : file.tree()) {
            boolean isProperty = element.tag().equals("PropertyExpression");
            String expression = isProperty ? element.text() : element.get("Expression");
            JOINED.matcher(expression).results().forEach(found -> names.add(found.group(1)));
            if (isProperty && isName(element.name())) {
                names.addAll(Expressions.variablesIn(expression));
            }
        }
        return names;
    }
}
