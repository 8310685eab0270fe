package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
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
public final class Place {
    public static final String NOTE = "Check: ";

    /** Properties that change no row. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?:.*\\[)?(?:Description|Name|DelayValidation|LoggingMode|DefaultBuffer\\w+|\\w+TempStoragePath|EngineThreads"
                    + "|MaxConcurrentExecutables|FastLoadMaxInsertCommitSize|CommandTimeout|TimeOut|BatchSize|SqlCommandParam"
                    + "|ValidateExternalMetadata|BypassPrepare|AutoAdjustBufferSize|RunInOptimizedMode|MaximumThreads"
                    + "|MaxMemoryUsage(?:64)?|WindowStyle|ExecuteOutOfProcess|CheckpointFileName)]?");

    private static final int US_ENGLISH = 1033;

    private final @Nullable Place outer;
    private final Document document;
    private final Dts node;
    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<ConnectionManager> connections = new ArrayList<>();

    private Place(@Nullable Place outer, Document document, Dts node) {
        this.outer = outer;
        this.document = document;
        this.node = node;
        declare("$Project", node.all("Parameter"));
        declare("$Package", node.items("PackageParameters"));
        declare("User", node.items("Variables"));
        Stream.of(node, node.child("ForEachEnumerator"))
                .flatMap(owner -> owner.all("PropertyExpression").stream())
                .filter(property -> !property.text().isBlank())
                .forEach(property -> properties.put(property.name(), property.text()));
        node.items("ConnectionManagers").forEach(manager -> connections.add(new ConnectionManager(manager, this)));
    }

    public static Place project(Document document, Dts parameters, List<Dts> managers) {
        Place project = new Place(null, document, parameters);
        managers.forEach(manager -> project.connections.add(new ConnectionManager(manager, project)));
        project.connections.forEach(ConnectionManager::share);
        return project;
    }

    public Place enterPackage(Document own, Dts root) {
        return new Place(this, own, root);
    }

    public Place enter(Dts executable) {
        return new Place(this, document, executable);
    }

    private void declare(String namespace, List<Dts> declared) {
        for (Dts declaration : declared) {
            Variable variable = Variable.of(document, declaration);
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

    public Expressions expressions() {
        return new Expressions(this);
    }

    /** This place and those round it, from the inside out. */
    public Stream<Place> outwards() {
        return outer == null ? Stream.of(this) : Stream.concat(Stream.of(this), outer.outwards());
    }

    /** The package. */
    Place root() {
        return outer == null || outer.outer == null ? this : outer.root();
    }

    /** Tells the reader of something that may differ from SSIS. */
    public void note(String text) {
        document.before(Tag.comment(NOTE + text));
    }

    /** By its id, or its name with or without a namespace. */
    public Variable variable(String reference) {
        Optional<Variable> found = findVariable(reference);
        boolean lacksProject = outwards().anyMatch(place -> !place.node.exists());
        if (found.isEmpty() && (reference.startsWith("$Project::") || (lacksProject && reference.startsWith("{")))) {
            note("The project parameter " + reference
                    + " is in a Project.params that was not imported. Give it its type and value.");
            Variable absent = new Variable(
                    document,
                    Dts.ABSENT,
                    reference.startsWith("{") ? "project_parameter" : Expressions.bare(reference),
                    "string",
                    null);
            root().variables.put(reference, absent);
            return absent;
        }
        return found.orElseThrow(() -> new Unconvertible("It uses the variable \"" + reference
                + "\", which the package does not declare. Declare it, or pass it in as a parameter."));
    }

    Optional<Variable> findVariable(String reference) {
        return outwards()
                .flatMap(place -> place.variables.entrySet().stream())
                .filter(entry -> entry.getKey().equals(reference)
                        || entry.getKey().endsWith("::" + reference)
                        || (!reference.isEmpty() && entry.getValue().id().equalsIgnoreCase(reference)))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** By any of the ways in which SSIS refers to one: its id, its path or its name. */
    public ConnectionManager connection(String... references) {
        String name = references[0].replaceFirst("^\\w+\\.ConnectionManagers\\[(.*)]$", "$1");
        if (name.isEmpty()) {
            throw new Unconvertible("It has no connection. Finish it in SSIS, or remove it.");
        }
        Optional<ConnectionManager> found = outwards()
                .flatMap(place -> place.connections.stream())
                .filter(manager ->
                        manager.isCalled(name) || Stream.of(references).anyMatch(manager::isCalled))
                .findFirst();
        if (found.isEmpty()) {
            ConnectionManager absent = ConnectionManager.absent(name, references[references.length - 1], root());
            root().connections.add(absent);
            return absent;
        }
        return found.get();
    }

    /** Takes the expression that sets a property, or empty. */
    public String takeExpression(String property) {
        return Objects.requireNonNullElse(properties.remove(property), "");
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
        if (!left.isEmpty()) {
            throw new Unconvertible("An expression sets " + String.join(", ", left)
                    + ", which cannot vary here. Give it a fixed value.");
        }
    }

    /** For what was not converted at all. */
    public void dropExpressions(String prefix) {
        properties.keySet().removeIf(property -> property.startsWith(prefix));
    }

    public int localeId() {
        return outwards()
                .mapToInt(place -> place.node.number("LocaleID"))
                .filter(id -> id > 0)
                .findFirst()
                .orElse(US_ENGLISH);
    }

    /** The author's description. The designer's own, which only names the kind of thing, is left out. */
    public static String describe(Dts element) {
        String text = element.get("Description", element.get("description")).strip();
        boolean isStock = text.isEmpty()
                || element.name().startsWith(text)
                || element.get("contactInfo", element.get("TaskContact")).startsWith(text)
                || text.matches(
                        "(?:[\\w ]{1,24} (?:Task|Container|Source|Destination))|.{30,} (?:For example,|[Ww]e recommend) .*");
        return isStock || Passwords.isIn(text) ? "" : Tag.literal(text.replaceAll("\\s+", " "));
    }
}
