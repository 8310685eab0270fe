package dev.tributary.engine;

import dev.tributary.diagnostic.Problem;
import dev.tributary.diagnostic.Problem.Severity;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.plan.Backend;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Binder.Purpose;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Outline;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import dev.tributary.spec.Catalog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** One request at work. Its packages are bound once to be validated, and each task again just before it runs. */
final class Job {
    private final Request request;
    private final boolean run;
    private final Session session;
    private final Problems problems;
    final PackageFinder finder;
    final Scopes scopes;
    final PackageBinder packages;
    final Environment environment;
    /** The packages that were checked, or for a run those that are to be run. */
    private final List<Chosen> chosen = new ArrayList<>();

    private record Chosen(Found found, Outline outline) {}

    Job(Request request, boolean run, Session session, Problems problems) {
        this.request = request;
        this.run = run;
        this.session = session;
        this.problems = problems;
        Catalog catalog = Extensions.catalog(request.classLoader, problems);
        finder = new PackageFinder(request, name -> catalog.find(name, List.of(Task.class)) != null, problems);
        scopes = new Scopes(request, session.secrets());
        packages = new PackageBinder(finder, scopes, run);
        Backend backend = request.engine.equals(Request.EMBEDDED)
                ? null
                : Backends.open(request.engine, request, session, problems);
        environment = new Environment(
                backend == null ? request.folder : request.folder.reaching(backend),
                request.classLoader,
                catalog,
                request.servers,
                packages,
                session,
                request.harness,
                backend);
    }

    /** Logs every problem, and returns whether there was no error. */
    boolean validate() {
        List<Found> all = finder.findAll();
        boolean allWereRead = problems.errorCount() == 0;
        for (Found found : Selection.of(all, request.selection, problems)) {
            boolean isStandalone = !"false"
                    .equalsIgnoreCase(found.root()
                            .attributes()
                            .getOrDefault("standalone", "")
                            .strip());
            boolean willRun = run && (isStandalone || found.named() || Selection.names(found, request.selection));
            Chosen one = new Chosen(found, new Outline(found.root()));
            if (willRun || !run) {
                chosen.add(one);
            }
            packages.bind(
                    found,
                    Map.of(),
                    willRun,
                    rootOf(one, problems, request.connect ? Purpose.CONNECT : Purpose.VALIDATE));
        }
        if (allWereRead) {
            scopes.checkNames(
                    all.stream()
                            .flatMap(found -> found.parameterNames().stream())
                            .collect(Collectors.toSet()),
                    problems);
        }
        if (chosen.isEmpty() && problems.errorCount() == 0) {
            problems.error(
                    null, "every package has standalone=\"false\", so there is nothing to run. Name the one to run.");
        }
        problems.inOrder().forEach(this::report);
        return problems.errorCount() == 0;
    }

    int packageCount() {
        return chosen.size();
    }

    /** Throws the first failure. */
    void run() {
        TaskThread task = new TaskThread(this::runAll);
        task.supervise(null);
        TaskThread.throwIfAny(task.thrown());
    }

    private void runAll() {
        for (Chosen one : chosen) {
            long started = System.nanoTime();
            Outline.State state = Outline.State.FAILED;
            try {
                run(one);
                state = Outline.State.DONE;
            } finally {
                one.outline.record(state, Duration.ofNanos(System.nanoTime() - started), null);
            }
        }
    }

    /** Gives the name and the outline of each package. */
    void forEachPackage(BiConsumer<String, Outline> reader) {
        chosen.forEach(one -> reader.accept(one.found.name(), one.outline));
    }

    private void run(Chosen one) {
        Problems late = new Problems();
        Task.Action action = packages.bind(one.found, Map.of(), true, rootOf(one, late, Purpose.RUN));
        if (action == null || late.errorCount() > 0) {
            throw RunFailure.of(late.inOrder());
        }
        action.run(session);
    }

    private Binder rootOf(Chosen one, Problems found, Purpose purpose) {
        return new Binder(one.outline, environment, scopes.newScope(), found, purpose);
    }

    private void report(Problem problem) {
        if (problem.severity() == Severity.ERROR) {
            session.log().error(problem.toString());
        } else if (problem.severity() == Severity.WARNING && session.isNews(problem)) {
            session.log().warning(problem.toString());
        } else if (!run) {
            session.log().info(problem.toString());
        }
    }
}
