package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises passwords, so that none is copied. */
public final class Passwords {
    static final String FOUND =
            "Its text seems to hold a password, which is never copied. Write it again with a secret parameter.";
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

    /** Returns the element, unless it would give one away. */
    public static Tag refuseIn(Tag tag) {
        refuseIf(tag.tree().flatMap(Tag::values).anyMatch(Passwords::isIn), FOUND);
        return tag;
    }

    public static void refuseInArguments(String commandLine) {
        refuseIf(OPTION.matcher(commandLine).find(), FOUND);
    }

    /** The variables that an element's expression uses as passwords, whatever they are called. */
    static List<String> variablesIn(Dts element) {
        boolean isProperty = element.tag().equals("PropertyExpression");
        String expression = isProperty ? element.text() : element.get("Expression");
        List<String> names = new ArrayList<>(
                isProperty && isName(element.name()) ? DtsExpressions.variablesIn(expression) : List.of());
        JOINED.matcher(expression).results().forEach(found -> names.add(found.group(1)));
        return names;
    }
}
