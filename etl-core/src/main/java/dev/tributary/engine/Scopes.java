package dev.tributary.engine;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.element.Declaration;
import dev.tributary.engine.PackageFile.Parameter;
import dev.tributary.engine.PackageFile.Variable;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Scope;
import dev.tributary.problem.Problems;
import dev.tributary.problem.SystemText;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Unexpanded;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Builds the scope of a package from the values given, its parameters and its connections, and those of its project. */
final class Scopes {
    final GivenValues given;

    private final Request request;
    private final Secrets secrets;
    private final boolean forRun;
    private final Map<String, Scope.Variable> builtIn = new HashMap<>();
    private final Set<String> declared = ConcurrentHashMap.newKeySet();

    Scopes(Request request, Secrets secrets, boolean forRun) {
        this.forRun = forRun;
        this.request = request;
        this.secrets = secrets;
        given = new GivenValues(request);
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        // Not UUID.randomUUID, whose SecureRandom takes longer to start than a small job takes to run.
        String id = now.toString().replace("-", "").replace(":", "") + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        builtIn.put("run.id", Scope.Variable.constant(Type.STRING, id));
        builtIn.put(
                "run.started",
                Scope.Variable.constant(
                        Type.TIMESTAMPTZ, now.toString().replace("T", " ").replace("Z", "+00:00")));
    }

    VariableScope newScope() {
        VariableScope scope = new VariableScope(request.environment);
        builtIn.forEach(scope::put);
        return scope;
    }

    /** {@code arguments} come from a calling package. {@code mustHaveValues} is for one that is about to run. */
    void declareParameters(
            List<Declaration<Parameter>> parameters,
            Map<String, Expanded> arguments,
            ElementBinder parent,
            boolean mustHaveValues) {
        for (Declaration<Parameter> declaration : parameters) {
            ElementBinder binder = parent.at(declaration.element());
            Parameter parameter = binder.recordOf(declaration);
            String name = declaration.name();
            if (name != null && binder.passes(() -> binder.scope().requireFree(name))) {
                declared.add(name);
                if (parameter != null && !arguments.containsKey(name) && isLeftUnset(parameter, binder)) {
                    continue;
                }
                Scope.Variable value = parameter == null
                        ? null
                        : binder.attempt(() -> valueOf(parameter, arguments.get(name), binder, mustHaveValues));
                binder.scope().put(name, value == null ? Scope.Variable.unknown(Type.STRING) : value);
            }
        }
    }

    /** Validation cannot know what tasks will have put in a variable by the time it is used. */
    void declareVariables(List<Declaration<Variable>> variables, ElementBinder parent) {
        for (Declaration<Variable> declaration : variables) {
            ElementBinder binder = parent.at(declaration.element());
            Variable variable = binder.recordOf(declaration);
            String name = declaration.name();
            if (name != null && binder.passes(() -> binder.scope().requireFree(name))) {
                Type type = variable == null ? Type.STRING : variable.type();
                Expanded first = variable == null ? null : variable.value();
                Expanded value = first == null || !first.isKnown() ? null : binder.attempt(() -> checked(first, type));
                boolean isKnown = binder.isRunning();
                binder.scope().put(name, new Scope.Variable(type, isKnown ? value : null, isKnown, true));
            }
        }
    }

    void declareConnections(List<Declaration<Connection>> connections, ElementBinder parent) {
        for (Declaration<Connection> declaration : connections) {
            ElementBinder binder = parent.at(declaration.element());
            String name = declaration.name();
            if (name == null) {
                binder.error("it has no name, so nothing can use it. Add name=\"...\".");
            } else if (!binder.scope().addConnection(name, declaration)) {
                binder.error("there is already a connection with that name, here or in project.xml. Rename one.");
            }
        }
    }

    /** Those of every package that has been bound. */
    Set<String> parameterNames() {
        return new TreeSet<>(declared);
    }

    /** Refuses values that nothing would read, since a misspelt name would silently leave the default in force. */
    void checkNames(Set<String> inAnyPackage, Problems problems) {
        declared.addAll(inAnyPackage);
        for (String name : new TreeSet<>(request.parameters.keySet())) {
            if (!declared.contains(name)) {
                problems.error(null, "no package has a parameter \"" + name + "\". " + Wording.suggest(name, declared));
            }
        }
        for (String name : new TreeSet<>(request.properties.keySet())) {
            if (!declared.contains(name)) {
                Wording.nearest(name, declared)
                        .ifPresent(nearest -> problems.warning(
                                null, "no package has a parameter \"" + name + "\". Did you mean -D" + nearest + "?"));
            }
        }
    }

    /** A test or a preview needs only the values that it uses, and so not the password of a server that it leaves alone. */
    private boolean isLeftUnset(Parameter parameter, ElementBinder binder) {
        String name = parameter.name();
        String advice = request.harness.adviceOnUnset(name);
        if (advice == null || request.hasValueOf(name)) {
            return false;
        }
        Unexpanded fallback = parameter.fallback();
        try {
            if (fallback != null) {
                binder.scope().expand(fallback.text());
                return false;
            }
        } catch (Mistake unset) {
            advice += " Its default is of no use, as " + unset.getMessage();
        }
        binder.scope().put(name, Scope.Variable.unknown(parameter.type()));
        if (binder.isRunning()) {
            binder.scope().withhold(name, advice);
        }
        return true;
    }

    private Scope.Variable valueOf(
            Parameter parameter, @Nullable Expanded argument, ElementBinder binder, boolean mustHaveValue) {
        Request.Given outside = argument == null ? request.valueOf(parameter.name()) : null;
        Unexpanded fallback = parameter.fallback();
        Expanded value = argument != null
                ? argument
                : outside != null
                        ? Expanded.of(SystemText.received(outside.text(), "its value"))
                        : fallback == null ? null : binder.scope().expand(fallback.text());
        if (value == null && mustHaveValue) {
            throw new Mistake("it has no value. Pass -D" + parameter.name() + "=..., or give it a default.");
        }
        if (value == null || !value.isKnown()) {
            return Scope.Variable.unknown(parameter.type());
        }
        if (parameter.secret()) {
            secrets.add(value.text());
        }
        if (argument == null && !binder.isRunning() && (mustHaveValue || !forRun)) {
            given.add(binder.position(), parameter, value.text(), outside == null ? "its default" : outside.origin());
        }
        return new Scope.Variable(parameter.type(), checked(value, parameter.type()), true, false);
    }

    private static Expanded checked(Expanded value, Type type) {
        try {
            new TextParser(type, TextStyle.PLAIN).read(value.text());
            return value;
        } catch (BadValue wrong) {
            throw new Mistake(wrong.about(value.text()) + ". Give it " + type.withArticle()
                    + ", with numbers like 1234.5 and dates like 2024-01-31.");
        }
    }
}
