package dev.tributary.tools.preview;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.FlowBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.data.Batch;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.driver.Driver;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Operator;
import dev.tributary.state.files.NoColumnsYet;
import dev.tributary.task.Dataflow;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows the first rows at a component. Only the components that feed it run, and nothing is written. */
public final class Preview {
    public static final String USUAL_ROWS = "10";
    private static final int MOST_ROWS = 10_000;
    private static final int LONGEST_VALUE = 60;

    private final Job job;
    private final String name;
    private final int wanted;
    private final Log log;
    private final Problems problems;
    private final List<TextRow> rows = new ArrayList<>();
    private @Nullable Port port;
    private boolean sawAll;

    /** Stops the flow, so that the rest is not read and nothing commits. */
    private static final class Enough extends RuntimeException {}

    private Preview(Job job, String name, int wanted) {
        this.job = job;
        this.name = name;
        this.wanted = wanted;
        log = job.session().log();
        problems = job.problems();
    }

    /** {@code component} is looked for in all the packages that the request selects. */
    public static Outcome show(Request request, String component, int rows, Log log) {
        PreviewHarness harness = new PreviewHarness(request);
        return Job.open(
                request.with(harness, request.folder()),
                false,
                log,
                job -> new Preview(job, component, rows).show(harness));
    }

    private Outcome.Status show(PreviewHarness harness) {
        if (wanted < 1 || wanted > MOST_ROWS) {
            problems.error(
                    null, "a preview cannot show " + wanted + " rows. Ask for 1 to " + Wording.number(MOST_ROWS) + ".");
        }
        List<PackageFinder.Found> all = job.finder().findAll();
        Map<XmlElement, PackageFinder.Found> packages = new LinkedHashMap<>();
        job.finder().select(all).forEach(found -> packages.put(found.root(), found));
        try {
            if (problems.errorCount() == 0) {
                NamedOutput target = NamedOutput.find(name, List.copyOf(packages.keySet()));
                Set<String> parameters = new HashSet<>();
                all.forEach(found -> parameters.addAll(found.parameterNames()));
                if (show(target, requireNonNull(packages.get(target.within().get(0))), parameters, harness)) {
                    return Outcome.Status.DONE;
                }
            }
        } catch (Mistake mistake) {
            mistake.messages().forEach(message -> problems.error(null, message));
        }
        logProblems();
        return Outcome.Status.INVALID;
    }

    /** Returns false if there is a problem. {@code known} has the names that may be given a value. */
    private boolean show(NamedOutput target, PackageFinder.Found found, Set<String> known, PreviewHarness harness) {
        // This finds the secrets and the loops' variables. A mistake elsewhere is no reason to show nothing.
        job.bind(found, job.binder(found.root(), job.newScope(), new Problems(), ElementBinder.Purpose.VALIDATE));
        VariableScope scope = job.newScope();
        if (job.bind(found, job.binder(found.root(), scope, problems, ElementBinder.Purpose.RUN)) == null) {
            return false;
        }
        job.tellParameters();
        harness.aimAt(target, scope, problems);
        known.addAll(scope.names());
        job.checkNames(known);
        try {
            List<Step> steps = problems.errorCount() > 0 ? List.of() : bind(target, scope);
            if (problems.errorCount() > 0 || port == null) {
                return false;
            }
            logProblems();
            for (String variable : harness.usedAtFirstValue()) {
                log.warning("\"" + variable
                        + "\" has its first value, since a preview runs no task. Give it another with -D" + variable
                        + "=....");
            }
            run(steps, port);
            return true;
        } catch (NoColumnsYet nothing) {
            log.warning(nothing.getMessage());
            return true;
        } catch (RunFailure failure) {
            if (followsATask(target.within()) && !Thread.currentThread().isInterrupted()) {
                log.warning(
                        "A preview runs no earlier task. If this reads what one makes, run the package once first.");
            }
            throw failure;
        }
    }

    private List<Step> bind(NamedOutput target, VariableScope scope) {
        XmlElement flow = target.flow();
        ElementBinder binder = job.binder(flow, scope, problems, ElementBinder.Purpose.RUN);
        XmlElement bare = new XmlElement(flow.name(), flow.namespace(), flow.position(), Map.of(), flow.children(), "");
        Dataflow dataflow = binder.recordOf(new Declaration<>(bare, Dataflow.class));
        return dataflow == null
                ? List.of()
                : FlowBinder.bindUpTo(
                        dataflow.components(), binder, target.component(), outputs -> end(target.portIn(outputs)));
    }

    private Node end(Port shown) {
        port = shown;
        return Node.builder().reading(shown).runBy(context -> new Operator() {
            @Override
            public void accept(int input, Batch batch) {
                rows.addAll(TextRow.of(shown.schema(), batch, wanted - rows.size()));
                if (rows.size() == wanted) {
                    throw new Enough();
                }
            }

            @Override
            public boolean advance() {
                sawAll = true;
                throw new Enough();
            }
        });
    }

    /** Logs the rows that came, even if a failure followed them. */
    private void run(List<Step> steps, Port shown) {
        try {
            new Driver(steps, job.session()).run();
        } catch (Enough stopped) {
            logRows(shown);
        } catch (RunFailure failure) {
            if (!rows.isEmpty()) {
                logRows(shown);
            }
            // A script on the way reports whatever passes through it as its own failure.
            if (rows.size() < wanted) {
                throw failure;
            }
        }
    }

    private void logRows(Port shown) {
        String count = Wording.count(rows.size(), "row");
        log.info(name + ": " + (sawAll ? count + " in all" : "the first " + count) + ", " + shown.describeOrder());
        TextTable table =
                new TextTable(shown.schema(), LONGEST_VALUE, job.session().secrets());
        rows.forEach(row -> table.add("", row, ""));
        table.lines().forEach(log::info);
    }

    private boolean followsATask(List<XmlElement> within) {
        List<String> tasks = job.context().catalog().names(Task.class);
        return within.stream()
                .limit(within.size() - 1)
                .flatMap(parent -> parent.children().stream().takeWhile(child -> !within.contains(child)))
                .anyMatch(earlier -> tasks.contains(earlier.name()));
    }

    private void logProblems() {
        for (Problem problem : problems.inOrder()) {
            Consumer<String> level = problem.severity() == Problem.Severity.ERROR ? log::error : log::warning;
            level.accept(problem.toString());
        }
    }
}
