package dev.tributary.ssis.scope;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file that is being written, a package or project.xml: what it declares, and what its reader should check. */
public final class Document {
    private static final List<String> ORDER = List.of("parameter", "variable");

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
        for (Dts file : files) {
            passwords.addAll(Passwords.variablesIn(file));
            file.tree().forEach(this::findAssignments);
        }
    }

    private void findAssignments(Dts element) {
        String written = switch (element.tag()) {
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
        Stream.of(written.split(",", -1)).forEach(variable -> assigned.add(Expressions.bare(variable.strip())));
    }

    private static String firstVariable(String assignment) {
        return Expressions.variablesIn(assignment).stream().findFirst().orElse("");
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

    /** Declares the element under a name of its own, which is returned. */
    public String declare(String wanted, Tag element) {
        String given = declare(wanted, () -> element);
        element.lead("name", given);
        return given;
    }

    /** The same, unless this name was asked for before. */
    public String declareOnce(String wanted, Tag element) {
        return declareOnce(wanted, "", element);
    }

    /** The same, where things of one name may differ in {@code meaning}. */
    String declareOnce(String wanted, String meaning, Tag element) {
        return made.computeIfAbsent(wanted + " " + meaning, key -> declare(wanted, element));
    }

    /** For a loop's variable, which declares itself. */
    public String reserve(String wanted) {
        return names.claim(wanted);
    }

    /** Adds a task or a note that must come before the task being converted. */
    public void before(Tag tag) {
        Passwords.refuseIn(tag);
        if (pending.stream().noneMatch(other -> other.toString().equals(tag.toString()))) {
            pending.add(tag);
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
