package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.ElementBinder.Purpose;
import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Position;
import dev.tributary.element.Declaration;
import dev.tributary.engine.PackageFile.Parameter;
import dev.tributary.engine.PackageFile.ProjectFile;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.engine.ParameterBinder.Offer;
import dev.tributary.outline.Outline;
import dev.tributary.plan.Scope;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.task.control.TaskList;
import dev.tributary.xml.XmlElement;
import java.util.List;
import java.util.Map;

/**
 * Puts the handlers of each project.xml above a package round its work, the nearest first. They see their own project's
 * parameters and connections and nothing of the package, so they work whatever is wrong with that.
 */
final class ProjectHandlers {
    private final PackageFinder finder;
    private final Scopes scopes;
    /** Gains each handler, as the place that its calls start from. */
    private final Map<Position, Found> known;

    ProjectHandlers(PackageFinder finder, Scopes scopes, Map<Position, Found> known) {
        this.finder = finder;
        this.scopes = scopes;
        this.known = known;
    }

    static boolean isHandler(XmlElement element) {
        return element.name().equals("on-failure") || element.name().equals("on-success");
    }

    /** A project that serves one of the {@code callers} hears of this package through that one. */
    Task.Action around(Task.Action work, Found found, List<Found> callers, Offer offer, ElementBinder root) {
        Task.Action handled = work;
        for (Found project : finder.projectsWithHandlers(found)) {
            ProjectFile file = callers.stream().anyMatch(caller -> serves(project, caller))
                    ? null
                    : root.recordOf(new Declaration<>(project.root(), ProjectFile.class));
            if (file != null) {
                file.handlers().forEach(handler -> known.put(handler.element().position(), project));
                handled = new TaskList(List.of(), file.handlers())
                        .withHandlers(
                                handled, root, handler -> root.forPackage(handler, scopeOf(file, found, offer, root)));
            }
        }
        return handled;
    }

    private static boolean serves(Found project, Found found) {
        return found.file().startsWith(requireNonNull(project.file().getParent()));
    }

    /** A parameter without a value fails only the handler that uses it. */
    private VariableScope scopeOf(ProjectFile project, Found served, Offer offer, ElementBinder root) {
        VariableScope scope = scopes.newScope();
        scope.put(PackageBinder.PACKAGE_NAME, Scope.Variable.literal(Type.STRING, served.name()));
        for (Declaration<Parameter> parameter : project.parameters()) {
            ElementBinder aside = aside(scope, root);
            scopes.parameters.declare(List.of(parameter), offer, aside);
            String name = parameter.name();
            if (name != null && aside.problems().errorCount() > 0) {
                scope.withhold(name, aside.problems().errors().get(0).toString());
            }
        }
        scopes.declareConnections(project.connections(), aside(scope, root));
        return scope;
    }

    /** A binder whose problems nobody hears of. */
    private static ElementBinder aside(VariableScope scope, ElementBinder root) {
        Purpose purpose = root.isRunning() ? Purpose.RUN : Purpose.VALIDATE;
        return new ElementBinder(new Outline(root.element()), root.context(), scope, new Problems(), purpose);
    }
}
