package dev.tributary.tools.preview;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.ElementBinder.Purpose;
import dev.tributary.binding.FlowBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.engine.Request;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import dev.tributary.task.Dataflow;
import dev.tributary.xml.XmlElement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Shows the first rows at a component. Only the components that feed it run, and nothing is written. */
public final class Preview {
    public static final String USUAL_ROWS = "10";
    private static final int MOST_ROWS = 10_000;

    private final Request request;
    private final ReadOnly harness;
    private final Session session;
    private final Problems problems;
    private final Job job;
    /** The names that may be given a value. */
    private final Set<String> known = new HashSet<>();

    private Preview(Job job, ReadOnly harness) {
        request = job.request();
        this.harness = harness;
        session = job.session();
        problems = job.problems();
        this.job = job;
    }

    /** {@code component} is looked for in all the packages that the request selects. */
    public static Outcome show(Request request, String component, int rows, Log log) {
        ReadOnly harness = new ReadOnly();
        Request own = request.with(harness, request.folder());
        return Job.open(own, false, log, job -> new Preview(job, harness).show(component, rows));
    }

    private Status show(String name, int rows) {
        if (rows < 1 || rows > MOST_ROWS) {
            problems.error(
                    null, "a preview cannot show " + rows + " rows. Ask for 1 to " + Wording.number(MOST_ROWS) + ".");
        }
        List<Found> all = job.finder().findAll();
        all.forEach(found -> known.addAll(found.parameterNames()));
        List<Found> packages = job.finder().select(all);
        if (problems.errorCount() > 0) {
            return refuse();
        }
        try {
            Target target = Target.find(name, packages.stream().map(Found::root).toList());
            harness.aimAt(target);
            Found found = packages.stream()
                    .filter(one -> one.root().equals(target.within().get(0)))
                    .findFirst()
                    .orElseThrow();
            return show(name, found, target, new FirstRows(rows));
        } catch (Mistake mistake) {
            mistake.messages().forEach(message -> problems.error(null, message));
            return refuse();
        }
    }

    private Status show(String name, Found found, Target target, FirstRows first) {
        // This finds the secrets and the loops' variables. A mistake elsewhere in the package is no reason to show
        // nothing.
        job.bind(found, binderOf(found.root(), job.newScope(), new Problems(), Purpose.VALIDATE));
        VariableScope scope = job.newScope();
        if (job.bind(found, binderOf(found.root(), scope, problems, Purpose.RUN)) == null) {
            return refuse();
        }
        job.tellParameters();
        PreviewValues values = new PreviewValues(request, scope, problems);
        values.declare(target, harness.scopeOf(target.component()));
        known.addAll(scope.names());
        job.checkNames(known);
        try {
            List<Step> steps = problems.errorCount() > 0 ? List.of() : bind(target, scope, first);
            if (problems.errorCount() > 0 || !first.isBound()) {
                return refuse();
            }
            logProblems();
            values.atFirstValue().stream()
                    .filter(harness::mentions)
                    .forEach(variable -> session.log()
                            .warning("\"" + variable
                                    + "\" has its first value, since a preview runs no task. Give it another with -D"
                                    + variable + "=...."));
            first.show(name, steps, session);
            return Status.DONE;
        } catch (RunFailure failure) {
            if (followsATask(target) && !Thread.currentThread().isInterrupted()) {
                session.log()
                        .warning(
                                "A preview runs no earlier task. If this reads what one makes, run the package once first.");
            }
            throw failure;
        }
    }

    private List<Step> bind(Target target, VariableScope scope, FirstRows first) {
        XmlElement flow = target.flow();
        ElementBinder binder = binderOf(flow, scope, problems, Purpose.RUN);
        XmlElement bare = new XmlElement(flow.name(), flow.namespace(), flow.position(), Map.of(), flow.children(), "");
        Dataflow components = binder.recordOf(new Declaration<>(bare, Dataflow.class));
        return components == null
                ? List.of()
                : FlowBinder.bindUpTo(
                        components.components(),
                        binder,
                        target.component(),
                        outputs -> first.reading(target.portIn(outputs)));
    }

    private boolean followsATask(Target target) {
        List<String> tasks = job.context().catalog().names(Task.class);
        List<XmlElement> within = target.within();
        return IntStream.range(1, within.size())
                .anyMatch(depth -> within.get(depth - 1).children().stream()
                        .takeWhile(sibling -> !sibling.equals(within.get(depth)))
                        .anyMatch(sibling -> tasks.contains(sibling.name())));
    }

    private ElementBinder binderOf(XmlElement element, VariableScope scope, Problems found, Purpose purpose) {
        return job.binder(element, scope, found, purpose);
    }

    private Status refuse() {
        logProblems();
        return Status.INVALID;
    }

    private void logProblems() {
        for (Problem problem : problems.inOrder()) {
            if (problem.severity() == Problem.Severity.ERROR) {
                session.log().error(problem.toString());
            } else {
                session.log().warning(problem.toString());
            }
        }
    }
}
