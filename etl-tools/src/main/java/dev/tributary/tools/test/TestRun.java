package dev.tributary.tools.test;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.ElementBinder.Purpose;
import dev.tributary.binding.VariableScope;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Job;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.outline.Outline;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import dev.tributary.task.control.TaskFailure;
import dev.tributary.task.control.TaskList;
import dev.tributary.tools.test.TestResult.Ending;
import dev.tributary.xml.XmlElement;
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

    TestRun(TestFile test, Stage stage, Job job) {
        this.test = test;
        this.stage = stage;
        session = job.session();
        problems = job.problems();
        this.job = job;
    }

    /** Why it did not pass, without secrets. */
    List<String> reasons() {
        return reasons.stream().map(session.secrets()::hide).toList();
    }

    /** {@code project} has the real files, and {@code logged} the errors that have gone to the log so far. */
    Ending run(BaseFolder project, Supplier<List<String>> logged) {
        List<Found> all = job.finder().findAll();
        if (isInvalid()) {
            return Ending.INVALID;
        }
        Found found = all.get(0);
        aim(found);
        ElementBinder checked = rootOf(found, job.newScope(), problems, Purpose.VALIDATE);
        bind(found, checked);
        before(found, checked);
        if (isInvalid()) {
            return Ending.INVALID;
        }
        ElementBinder root = rootOf(found, job.newScope(), problems, Purpose.RUN);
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
        ElementBinder root = rootOf(found, job.newScope(), new Problems(), Purpose.VALIDATE);
        bind(found, root);
        Map<Position, XmlElement> packages = new LinkedHashMap<>();
        collectPackages(root.outline(), packages);
        stage.aimAt(List.copyOf(packages.values()));
        Set<String> declared = job.parameterNames();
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

    private Task.@Nullable Action bind(Found found, ElementBinder root) {
        Task.Action action = job.bind(found, root);
        // One that only a called package declares may still be used to prepare and to check.
        test.connections().forEach(own -> root.scope().addConnection(requireNonNull(own.name()), own));
        return action;
    }

    /** Its tasks share the package's values, but stay out of the package's summary. */
    private Task.Action before(Found found, ElementBinder root) {
        return new TaskList(test.before() == null ? List.of() : test.before().tasks(), List.of())
                .bind(rootOf(found, root.scope(), problems, root.isRunning() ? Purpose.RUN : Purpose.VALIDATE))
                .once();
    }

    private ElementBinder rootOf(Found found, VariableScope scope, Problems kept, Purpose purpose) {
        return job.binder(found.root(), scope, kept, purpose);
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
