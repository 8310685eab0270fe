package dev.tributary.ssis.scope;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.Objects.requireNonNullElse;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project, a package, a container or a task: the variables that it sees, and its property expressions. */
public final class DtsScope {
    /** Properties that change no row. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?:.*\\[)?(?:Description|Name|DelayValidation|LoggingMode|DefaultBuffer\\w+|\\w+TempStoragePath|EngineThreads"
                    + "|MaxConcurrentExecutables|FastLoadMaxInsertCommitSize|CommandTimeout|TimeOut|BatchSize|SqlCommandParam"
                    + "|ValidateExternalMetadata|BypassPrepare|AutoAdjustBufferSize|RunInOptimizedMode|MaximumThreads"
                    + "|MaxMemoryUsage(?:64)?|WindowStyle|ExecuteOutOfProcess|CheckpointFileName)]?");

    private static final int US_ENGLISH = 1033;

    private final @Nullable DtsScope outer;
    private final Document document;
    private final Dts node;
    private final Map<String, DtsVariable> variables = new LinkedHashMap<>();
    private final Map<String, String> properties;
    private final List<ConnectionManager> connections = new ArrayList<>();

    public DtsScope(@Nullable DtsScope outer, Document document, Dts node) {
        this.outer = outer;
        this.document = document;
        this.node = node;
        declare("$Project", node.all("Parameter"));
        declare("$Package", node.items("PackageParameters"));
        declare("User", node.items("Variables"));
        properties = node.propertyExpressions();
        properties.putAll(node.child("ForEachEnumerator").propertyExpressions());
        node.items("ConnectionManagers").forEach(this::connect);
    }

    /** {@code files} are its Project.params and its .conmgr files. */
    public static DtsScope ofProject(List<Dts> files) {
        Dts parameters = files.stream()
                .filter(file -> file.tag().equals("Parameters"))
                .findFirst()
                .orElse(Dts.ABSENT);
        DtsScope project = new DtsScope(null, new Document("project", files, null), parameters);
        files.stream().filter(file -> file.tag().equals("ConnectionManager")).forEach(project::connect);
        project.connections.forEach(ConnectionManager::share);
        return project;
    }

    public DtsScope enter(Dts executable) {
        return new DtsScope(this, document, executable);
    }

    private void connect(Dts manager) {
        connections.add(new ConnectionManager(manager, this, manager.name(), manager.get("DTSID")));
    }

    private void declare(String namespace, List<Dts> declared) {
        for (Dts declaration : declared) {
            DtsVariable variable = new DtsVariable(document, declaration, declaration.name());
            String qualified = declaration.get("Namespace", namespace) + "::" + declaration.name();
            if (!qualified.startsWith("System::")) {
                variables.put(qualified, variable);
            }
            if (variable.isPartOfInterface()) {
                variable.name();
            }
        }
    }

    public Document document() {
        return document;
    }

    public Dts node() {
        return node;
    }

    public DtsExpressions expressions() {
        return new DtsExpressions(this);
    }

    /** This scope and those round it, from the inside out. */
    public Stream<DtsScope> outwards() {
        return Stream.iterate(this, Objects::nonNull, scope -> scope.outer);
    }

    /** The package. */
    DtsScope root() {
        return outer == null || outer.outer == null ? this : outer.root();
    }

    public void note(String text) {
        document.before(Document.note(text));
    }

    /** By its id, or its name with or without a namespace. */
    public DtsVariable variable(String reference) {
        return findVariable(reference).orElseGet(() -> {
            boolean isId = reference.startsWith("{");
            refuseIf(
                    !reference.startsWith("$Project::") && (!isId || outwards().allMatch(one -> one.node.exists())),
                    "It uses the variable \"" + reference
                            + "\", which the package does not declare. Declare it, or pass it in as a parameter.");
            note("The project parameter " + reference
                    + " is in a Project.params that was not imported. Give it its type and value.");
            String name = isId ? "project_parameter" : DtsExpressions.bare(reference);
            return root().variables.computeIfAbsent(reference, absent -> new DtsVariable(document, Dts.ABSENT, name));
        });
    }

    Optional<DtsVariable> findVariable(String reference) {
        return outwards()
                .flatMap(scope -> scope.variables.entrySet().stream())
                .filter(entry -> ("::" + entry.getKey()).endsWith("::" + reference)
                        || entry.getValue().hasId(reference))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** By any of the ways in which SSIS refers to one: its id, its path or its name. */
    public ConnectionManager connection(String... references) {
        String name = references[0].replaceFirst("^\\w+\\.ConnectionManagers\\[(.*)]$", "$1");
        refuseIf(name.isEmpty(), "It has no connection. Finish it in SSIS, or remove it.");
        for (ConnectionManager manager :
                outwards().flatMap(scope -> scope.connections.stream()).toList()) {
            if (manager.isCalled(name) || Stream.of(references).anyMatch(manager::isCalled)) {
                return manager;
            }
        }
        String id = references[references.length - 1];
        var absent = new ConnectionManager(Dts.ABSENT, root(), name.startsWith("{") ? "database" : name, id);
        root().connections.add(absent);
        return absent;
    }

    /** Takes the expression that sets a property, or empty. */
    public String takeExpression(String property) {
        return requireNonNullElse(properties.remove(property), "");
    }

    /** A property as the text of an attribute. */
    public String text(String property, String saved) {
        String expression = takeExpression(property);
        return expression.isEmpty() ? Tag.literal(saved) : expressions().template(expression, property);
    }

    /** Throws if an expression sets a property that was converted from its saved value. */
    public void refuseOtherExpressions(String prefix) {
        List<String> left = properties.keySet().stream()
                .filter(property -> property.startsWith(prefix)
                        && !HARMLESS.matcher(property).matches())
                .toList();
        left.forEach(properties::remove);
        refuseIf(
                !left.isEmpty(),
                "An expression sets " + String.join(", ", left) + ", which cannot vary here. Give it a fixed value.");
    }

    /** For what was not converted at all. */
    public void dropExpressions(String prefix) {
        properties.keySet().removeIf(property -> property.startsWith(prefix));
    }

    public int localeId() {
        int own = node.number("LocaleID");
        return own > 0 ? own : outer == null ? US_ENGLISH : outer.localeId();
    }
}
