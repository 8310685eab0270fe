package dev.tributary.tools.test;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.ErrorKeeper;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.outline.Outline;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import dev.tributary.task.control.TaskFailure;
import dev.tributary.task.control.TaskList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** One test at work, in one session, so that a database in memory lasts from its first task to its last check. */
final class TestRun {
    enum Ending {
        PASSED,
        /** The package did not do what was expected. */
        FAILED,
        /** The test or its package is wrong, so nothing can be said. */
        INVALID
    }

    private final TestHarness harness;
    private final TestFile test;
    private final ErrorKeeper log;
    private final List<String> faults = new ArrayList<>();
    private final List<String> mismatches = new ArrayList<>();

    private TestRun(TestHarness harness, Log log) {
        this.harness = harness;
        this.log = new ErrorKeeper(log);
        test = harness.test;
    }

    /** Runs it in a scratch folder. {@code reasons} is told why it did not pass, without secrets. */
    static Ending inScratch(TestHarness harness, Job outer, Log log, List<String> reasons) {
        Path temporary = outer.session().limits().tempDirectory();
        Path scratch = null;
        try {
            scratch = Files.createTempDirectory(Files.createDirectories(temporary), "etl-test-");
            BaseFolder project = outer.request().folder();
            Request request = harness.test
                    .applyTo(outer.request().with(harness, project.mirroredIn(scratch.toRealPath())))
                    .paths(List.of(harness.packageFile));
            Files.createDirectories(request.folder().path());
            TestRun run = new TestRun(harness, log);
            Outcome outcome = Job.open(request, false, run.log, job -> {
                run.run(job, project);
                Stream.concat(run.faults.stream(), run.mismatches.stream())
                        .map(job.session().secrets()::hide)
                        .forEach(reasons::add);
                return Outcome.Status.DONE;
            });
            boolean hasEnded = outcome.status() == Outcome.Status.DONE;
            reasons.addAll(hasEnded ? List.of() : outcome.errors());
            return !hasEnded || !run.faults.isEmpty()
                    ? Ending.INVALID
                    : reasons.isEmpty() ? Ending.PASSED : Ending.FAILED;
        } catch (IOException failure) {
            throw RunFailure.cannot("make a scratch folder in " + temporary, failure);
        } finally {
            FileUtils.deleteQuietly(scratch == null ? null : scratch.toFile());
        }
    }

    /** {@code project} has the real files. */
    private void run(Job job, BaseFolder project) {
        List<PackageFinder.Found> all = job.finder().findAll();
        if (isInvalid(job)) {
            return;
        }
        PackageFinder.Found found = all.get(0);
        aim(job, found);
        ElementBinder checked =
                job.binder(found.root(), job.newScope(), job.problems(), ElementBinder.Purpose.VALIDATE);
        bind(job, found, checked);
        before(job, checked, ElementBinder.Purpose.VALIDATE);
        if (isInvalid(job)) {
            return;
        }
        ElementBinder root = job.binder(found.root(), job.newScope(), job.problems(), ElementBinder.Purpose.RUN);
        Task.Action action = bind(job, found, root);
        test.copies().forEach(copy -> harness.attempt(copy.position(), "copy", () -> copy.write(project, root)));
        test.files().forEach(file -> harness.attempt(file.position(), "file", () -> file.write(root)));
        if (isInvalid(job)) {
            return;
        }
        failuresOf(before(job, root, ElementBinder.Purpose.RUN), job)
                .forEach(failure -> faults.add("<before> failed: " + failure));
        List<String> failures = faults.isEmpty() ? failuresOf(requireNonNull(action), job) : List.of();
        // After a failure that nobody expected, the rest would only say that nothing was done.
        if (!isInvalid(job) && (endedAsExpected(failures) || failures.isEmpty())) {
            checkResults(root, job.session());
            isInvalid(job);
        }
    }

    /** A first look, which finds the packages that are called. What it finds wrong may be what the test replaces. */
    private void aim(Job job, PackageFinder.Found found) {
        ElementBinder root = job.binder(found.root(), job.newScope(), new Problems(), ElementBinder.Purpose.VALIDATE);
        bind(job, found, root);
        harness.aimAt(root.outline()
                .andThoseInside()
                .map(Outline::element)
                .filter(element -> element.name().equals("package"))
                .distinct()
                .toList());
        Set<String> declared = job.parameterNames();
        for (TestFile.Argument argument : test.parameters()) {
            String name = argument.name();
            if (!declared.contains(name) && !found.parameterNames().contains(name)) {
                job.problems()
                        .error(
                                argument.position(),
                                test.name() + " has no parameter \"" + name + "\". " + Wording.suggest(name, declared));
            }
        }
    }

    private Task.@Nullable Action bind(Job job, PackageFinder.Found found, ElementBinder root) {
        Task.Action action = job.bind(found, root);
        // One that only a called package declares may still be used to prepare and to check.
        test.connections().forEach(own -> root.scope().addConnection(requireNonNull(own.name()), own));
        return action;
    }

    /** Its tasks share the package's values, but stay out of the package's summary. */
    private Task.Action before(Job job, ElementBinder root, ElementBinder.Purpose purpose) {
        TaskList tasks =
                new TaskList(test.before() == null ? List.of() : test.before().tasks(), List.of());
        return tasks.bind(job.binder(root.element(), root.scope(), job.problems(), purpose))
                .once();
    }

    private List<String> failuresOf(Task.Action action, Job job) {
        try {
            action.run(job.session());
            return List.of();
        } catch (RunFailure | TaskFailure failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            String last = job.session().secrets().hide(String.valueOf(failure.getMessage()));
            return Stream.concat(log.errors().stream(), Stream.of(last))
                    .distinct()
                    .toList();
        }
    }

    private boolean isInvalid(Job job) {
        Stream.concat(harness.faults().stream(), job.problems().errors().stream())
                .forEach(problem -> faults.add(problem.toString()));
        return !faults.isEmpty();
    }

    private boolean endedAsExpected(List<String> failures) {
        TestFile.ExpectFailure expected = test.failure();
        if (expected == null) {
            failures.forEach(failure -> mismatches.add("the package failed: " + failure));
            if (failures.stream().anyMatch(failure -> failure.matches("(?s).*no (such )?file.*"))) {
                mismatches.add("A test sees only the files that it gives. Add a <given>, a <file> or a <copy>.");
            }
        } else {
            check(expected.position(), "expect-failure", () -> expected.differences(failures));
        }
        return mismatches.isEmpty();
    }

    private void checkResults(ElementBinder root, Session session) {
        for (TestHarness.Watched one : harness.watched) {
            check(
                    one.expected().position(),
                    "expect at " + Wording.quoted(one.expected().at()),
                    () -> one.rows().differences(session.secrets()));
        }
        test.tables().forEach(one -> check(one.position(), "expect-table", () -> one.differences(root, session)));
        test.outputs()
                .forEach(one -> check(one.position(), "expect-file", () -> one.differences(root, session.secrets())));
        for (ExpectVariable one : test.variables()) {
            check(one.position(), "expect-variable \"" + one.name() + "\"", () -> one.differences(root.scope()));
        }
        test.mails().forEach(one -> check(one.position(), "expect-mail", () -> one.differences(harness.sent)));
        for (TestFile.Program one : test.programs()) {
            check(one.position(), "program \"" + one.name() + "\"", () -> one.differences(harness.runsOf(one.name())));
        }
    }

    private void check(Position element, String label, Supplier<List<String>> differences) {
        List<String> lines = requireNonNullElse(harness.attempt(element, label, differences), List.of());
        for (int at = 0; at < lines.size(); at++) {
            mismatches.add((at == 0 ? element + " " + label + ": " : "  ") + lines.get(at));
        }
    }
}
