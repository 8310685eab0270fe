package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file that is being written, a package or project.xml: what it declares, and what its reader should check. */
public final class Document {
    private static final List<String> ORDER = List.of("parameter", "variable");
    private static final String STOCK_DESCRIPTION =
            "(?:[\\w ]{1,24} (?:Task|Container|Source|Destination))|.{30,} (?:For example,|[Ww]e recommend) .*";
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x1F&&[^\t\r\n]]");

    private final String name;
    private final List<String> shared;
    private final UniqueNames names;
    private final List<Supplier<Tag>> declarations = new ArrayList<>();
    private final Set<String> assigned = new HashSet<>();
    private final Set<String> passwords = new HashSet<>();
    private final Map<String, String> made = new HashMap<>();
    private final List<Tag> pending = new ArrayList<>();

    /** A package shares its project's names, and may not use one again. */
    public Document(String name, List<Dts> files, @Nullable Document project) {
        this.name = name;
        shared = project == null ? List.of() : project.names.all();
        names = new UniqueNames(shared);
        files.stream().flatMap(Dts::tree).forEach(element -> {
            passwords.addAll(Passwords.variablesIn(element));
            Stream.of(setBy(element).split(",", -1)).forEach(one -> assigned.add(DtsExpressions.bare(one.strip())));
        });
    }

    /** The variables that an element sets, with commas between. */
    private static String setBy(Dts element) {
        return switch (element.tag()) {
            case "ForEachVariableMapping", "component" ->
                element.get("VariableName") + "," + element.get("ReadWriteVariables");
            case "ResultBinding" -> element.get("DtsVariableName");
            case "ParameterBinding" ->
                element.get("ParameterDirection", "Input").equals("Input") ? "" : element.get("DtsVariableName");
            case "ScriptProject" -> element.get("ReadWriteVariables");
            case "ExecuteProcessData" -> element.get("StandardOutputVariable");
            case "ExpressionTask" -> firstVariable(element.get("Expression"));
            case "Executable" ->
                firstVariable(element.get("InitExpression")) + "," + firstVariable(element.get("AssignExpression"));
            default -> "";
        };
    }

    private static String firstVariable(String assignment) {
        return DtsExpressions.variablesIn(assignment).stream().findFirst().orElse("");
    }

    /** Tells the reader of something that may differ from SSIS. */
    public static Tag note(String text) {
        return Tag.comment("Check: " + text);
    }

    /** The author's description. The designer's own, which only names the kind of thing, is left out. */
    public static String describe(Dts element) {
        String text = element.get("Description", element.get("description")).strip();
        boolean isStock = element.name().startsWith(text)
                || element.get("contactInfo", element.get("TaskContact")).startsWith(text)
                || text.matches(STOCK_DESCRIPTION);
        return isStock || Passwords.isIn(text) ? "" : Tag.literal(text.replaceAll("\\s+", " "));
    }

    /** Returns the element, unless a package cannot hold it. */
    public static Tag writable(Tag tag) {
        refuseIf(
                tag.tree().flatMap(Tag::values).anyMatch(CONTROL.asPredicate()),
                "It has a control character that XML cannot hold. Use another in the file and the package.");
        return tag;
    }

    public String name() {
        return name;
    }

    /** What a parameter of another package in the project is called, which differs if the project has one of that name. */
    public String nameInSibling(String parameter) {
        return new UniqueNames(shared).claim(parameter);
    }

    boolean isAssigned(String variable) {
        return assigned.contains(variable);
    }

    boolean isPassword(String variable) {
        return passwords.contains(variable);
    }

    /** The element is made when the file is written, by which time it is known what sets it. */
    String declare(String wanted, Supplier<Tag> element) {
        declarations.add(element);
        return names.claim(wanted);
    }

    /** Declares the element under a name of its own, which is made from its owner's in SSIS and returned. */
    public String declare(String owner, String suffix, Tag element) {
        writable(element);
        return element.lead("name", declare(Naming.identifier(owner) + suffix, () -> element))
                .get("name");
    }

    /** The same, unless this name was asked for before with the same {@code meaning}. */
    public String declareOnce(String owner, String suffix, String meaning, Tag element) {
        return made.computeIfAbsent(
                Naming.identifier(owner) + suffix + " " + meaning, first -> declare(owner, suffix, element));
    }

    /** For a loop's variable, which declares itself. */
    public String reserve(String wanted) {
        return names.claim(wanted);
    }

    /** Adds a task or a note that must come before the task being converted. */
    public void before(Tag tag) {
        Passwords.refuseIn(tag);
        if (pending.stream().noneMatch(other -> other.toXml().equals(tag.toXml()))) {
            pending.add(writable(tag));
        }
    }

    public List<Tag> takePending() {
        List<Tag> taken = new ArrayList<>(pending);
        pending.clear();
        return taken;
    }

    public List<Tag> declarations() {
        return declarations.stream()
                .map(Supplier::get)
                .sorted(Comparator.comparing(
                        tag -> ORDER.contains(tag.kind()) ? ORDER.indexOf(tag.kind()) : ORDER.size()))
                .toList();
    }
}
