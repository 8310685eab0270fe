package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Problem;
import dev.tributary.diagnostic.Problem.Severity;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.plan.Binder.Purpose;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Task;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Catalog;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Validates and runs packages. It keeps no state, so any number of requests may run at once. */
public final class Engine {
    private final Request request;
    private final Secrets secrets = new Secrets();
    private final Log log;
    private final Problems problems = new Problems();
    private final List<String> errors = new ArrayList<>();

    private Engine(Request request, Log log) {
        this.request = request;
        this.log = new Log() {
            @Override
            public void info(String line) {
                log.info(secrets.hide(line));
            }

            @Override
            public void warning(String line) {
                log.warning(secrets.hide(line));
            }

            @Override
            public void error(String line) {
                errors.add(secrets.hide(line));
                log.error(secrets.hide(line));
            }
        };
    }

    /** Checks every selected package, and logs all the problems. */
    public static Outcome validate(Request request, Log log) {
        return new Engine(request, log).execute(false);
    }

    /** Validates, and then runs the packages in order up to the first failure. Interrupting the thread cancels it. */
    public static Outcome run(Request request, Log log) {
        return new Engine(request, log).execute(true);
    }

    private Outcome execute(boolean run) {
        try (Session session = new Session(RunLimits.of(request, problems), log, secrets, request.classLoader)) {
            List<PackageJob> jobs = validate(
                    new Environment(request.baseDirectory, request.classLoader, catalog(), request.servers, session),
                    run);
            report(problems, !run);
            if (problems.errorCount() > 0) {
                return new Outcome(Status.INVALID, errors);
            }
            if (run) {
                jobs.forEach(PackageJob::run);
            } else {
                log.info(Wording.count(jobs.size(), "package") + (jobs.size() == 1 ? " is" : " are") + " valid");
            }
            return new Outcome(Status.DONE, errors);
        } catch (RunFailure failure) {
            log.error(
                    Thread.currentThread().isInterrupted()
                            ? "The run was cancelled."
                            : String.valueOf(failure.getMessage()));
        } catch (PackageJob.InvalidTask invalid) {
            report(invalid.problems, invalid.problems.errorCount() == 0);
        } catch (OutOfMemoryError full) {
            log.error(
                    "The Java heap is too small for these rows. Raise -Xmx (in MAVEN_OPTS for Maven), or lower the memory budget or the threads.");
        } catch (RuntimeException bug) {
            // Not thrown on, since its message may hold a secret.
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            log.error("This is a bug in Tributary or in an extension. Please report it: " + trace);
        }
        return new Outcome(Status.FAILED, errors);
    }

    private Catalog catalog() {
        List<Class<? extends Record>> elements = new ArrayList<>(new BuiltIns().elements());
        ServiceLoader.load(Extension.class, request.classLoader)
                .forEach(extension -> elements.addAll(extension.elements()));
        return new Catalog(elements);
    }

    /** Returns the packages that were checked, or for a run those that are to be run. */
    private List<PackageJob> validate(Environment environment, boolean run) {
        Set<String> ownElements = environment.catalog().choices(Task.class).keySet();
        List<Found> all = new PackageFinder(request, ownElements, problems).findAll();
        Scopes scopes = new Scopes(request, secrets);
        if (problems.errorCount() == 0) {
            scopes.checkNames(parameterNames(all), problems);
        }
        List<PackageJob> jobs = new ArrayList<>();
        for (Found found : select(all)) {
            PackageJob job = PackageJob.of(found, environment, scopes, problems);
            if (job != null) {
                boolean willRun = run && (job.isStandalone() || found.named() || !request.selection.isEmpty());
                job.validate(request.connect ? Purpose.CONNECT : Purpose.VALIDATE, willRun, problems);
                if (willRun || !run) {
                    jobs.add(job);
                }
            }
        }
        if (jobs.isEmpty() && problems.errorCount() == 0) {
            problems.error(
                    null, "every package has standalone=\"false\", so there is nothing to run. Name the one to run.");
        }
        return jobs;
    }

    private List<Found> select(List<Found> all) {
        for (String name : request.selection) {
            if (all.stream().noneMatch(found -> isCalled(found, name)) && !all.isEmpty()) {
                problems.error(
                        null,
                        "there is no package \"" + name + "\". "
                                + Wording.suggest(
                                        name, all.stream().map(Found::name).toList()));
            }
        }
        return all.stream()
                .filter(found -> request.selection.isEmpty()
                        || request.selection.stream().anyMatch(name -> isCalled(found, name)))
                .toList();
    }

    /** A name is the end of a package's path, or a folder of packages. */
    private static boolean isCalled(Found found, String name) {
        String wanted = "/" + name.replace('\\', '/').replaceFirst("(\\.xml|/)$", "");
        String path = "/" + found.root().position().file().replace('\\', '/').replaceFirst("(?i)\\.xml$", "");
        return path.endsWith(wanted) || ("/" + found.name()).startsWith(wanted + "/");
    }

    private static Set<String> parameterNames(List<Found> all) {
        return all.stream()
                .flatMap(found -> Stream.concat(Stream.of(found.root()), Stream.ofNullable(found.project())))
                .flatMap(root -> root.children().stream())
                .filter(child -> child.name().equals("parameter"))
                .flatMap(parameter -> Stream.ofNullable(parameter.attributes().get("name")))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void report(Problems found, boolean withUnchecked) {
        for (Problem problem : found.inOrder()) {
            if (problem.severity() == Severity.ERROR) {
                log.error(problem.toString());
            } else if (problem.severity() == Severity.WARNING) {
                log.warning(problem.toString());
            } else if (withUnchecked) {
                log.info(problem.toString());
            }
        }
    }
}
