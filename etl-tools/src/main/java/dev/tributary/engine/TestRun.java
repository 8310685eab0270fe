package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.engine.trial.Checks;
import dev.tributary.engine.trial.Stage;
import dev.tributary.engine.trial.TestFile;
import dev.tributary.engine.trial.TestResult.Ending;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Binder.Purpose;
import dev.tributary.plan.Outline;
import dev.tributary.plan.Scope;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.spec.XmlElement;
import dev.tributary.task.TaskFailure;
import dev.tributary.task.TaskList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test at work, in one session, so that a database in memory lasts from its first task to its last check. */
final class TestRun {
    private final TestFile test;
    private final Stage stage;
    private final Session session;
    private final Problems problems;
    private final Job job;
    private final List<String> reasons = new ArrayList<>();

    TestRun(TestFile test, Stage stage, Request request, Session session, Problems problems) {
        this.test = test;
        this.stage = stage;
        this.session = session;
        this.problems = problems;
        job = new Job(request, false, session, problems);
    }

    /** Why it did not pass, without secrets. */
    List<String> reasons() {
        return reasons.stream().map(session.secrets()::hide).toList();
    }

    /** {@code project} has the real files, and {@code logged} the errors that have gone to the log so far. */
    Ending run(BaseFolder project, Supplier<List<String>> logged) {
        List<Found> all = job.finder.findAll();
        if (isInvalid()) {
            return Ending.INVALID;
        }
        Found found = all.get(0);
        aim(found);
        Binder checked = rootOf(found, job.scopes.newScope(), problems, Purpose.VALIDATE);
        bind(found, checked);
        before(found, checked);
        if (isInvalid()) {
            return Ending.INVALID;
        }
        Binder root = rootOf(found, job.scopes.newScope(), problems, Purpose.RUN);
        Task.Action action = bind(found, root);
        stage.furnish(project, root);
        if (isInvalid() || action == null) {
            return Ending.INVALID;
        }
        failuresOf(before(found, root), logged).forEach(failure -> reasons.add("<before> failed: " + failure));
        List<String> failures = reasons.isEmpty() ? failuresOf(action, logged) : List.of();
        if (isInvalid()) {
            return Ending.INVALID;
        }
        List<String> mismatches = Checks.of(test, stage, failures, root, session);
        Ending ending = isInvalid() ? Ending.INVALID : mismatches.isEmpty() ? Ending.PASSED : Ending.FAILED;
        reasons.addAll(mismatches);
        return ending;
    }

    /** A first look, which finds the packages that are called. What it finds wrong may be what the test replaces. */
    private void aim(Found found) {
        Binder root = rootOf(found, job.scopes.newScope(), new Problems(), Purpose.VALIDATE);
        bind(found, root);
        Map<Position, XmlElement> packages = new LinkedHashMap<>();
        collectPackages(root.outline(), packages);
        stage.aimAt(List.copyOf(packages.values()));
        Set<String> declared = job.scopes.parameterNames();
        for (TestFile.Argument argument : test.parameters()) {
            if (!declared.contains(argument.name()) && !found.parameterNames().contains(argument.name())) {
                problems.error(
                        argument.position(),
                        test.name() + " has no parameter \"" + argument.name() + "\". "
                                + Wording.suggest(argument.name(), declared));
            }
        }
    }

    private static void collectPackages(Outline entry, Map<Position, XmlElement> packages) {
        if (entry.element().name().equals("package")) {
            packages.put(entry.element().position(), entry.element());
        }
        entry.children().forEach(child -> collectPackages(child, packages));
    }

    private Task.@Nullable Action bind(Found found, Binder root) {
        Task.Action action = job.packages.bind(found, Map.of(), false, root);
        // One that only a called package declares may still be used to prepare and to check.
        test.connections().forEach(own -> root.scope().addConnection(requireNonNull(own.name()), own));
        return action;
    }

    /** Its tasks share the package's values, but stay out of the package's summary. */
    private Task.Action before(Found found, Binder root) {
        return new TaskList(test.before() == null ? List.of() : test.before().tasks(), List.of())
                .bind(rootOf(found, root.scope(), problems, root.isRunning() ? Purpose.RUN : Purpose.VALIDATE))
                .once();
    }

    private Binder rootOf(Found found, Scope scope, Problems kept, Purpose purpose) {
        return new Binder(new Outline(found.root()), job.environment, scope, kept, purpose);
    }

    private List<String> failuresOf(Task.Action action, Supplier<List<String>> logged) {
        try {
            action.run(session);
            return List.of();
        } catch (RunFailure | TaskFailure failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            return Stream.concat(
                            logged.get().stream(),
                            Stream.of(session.secrets().hide(String.valueOf(failure.getMessage()))))
                    .distinct()
                    .toList();
        }
    }

    private boolean isInvalid() {
        Stream.concat(stage.faults().stream(), problems.errors().stream())
                .forEach(problem -> reasons.add(problem.toString()));
        return !reasons.isEmpty();
    }
}
