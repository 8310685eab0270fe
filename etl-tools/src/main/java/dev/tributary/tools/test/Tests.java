package dev.tributary.tools.test;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.ErrorKeeper;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import dev.tributary.tools.test.TestResult.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Runs tests of packages, each in a scratch folder of its own, and reports them. One that fails does not stop the rest. */
public final class Tests {
    public static final String FOLDER = "src/test/etl";
    public static final String REPORT_FOLDER = "target/etl-test-reports";
    private static final String REPORT = "TEST-etl.xml";

    private final Request request;
    private final Session session;
    private final Job job;
    private final TestReader reader;

    /**
     * Which tests to run, and where to report them.
     *
     * @param paths tests, or folders of them; by default {@value #FOLDER}
     * @param names chooses among them by the start of their paths within those folders; none chooses all
     */
    public record Choice(List<Path> paths, List<String> names, Path reportFolder) {}

    private record Chosen(String name, Path file, boolean named) {}

    private Tests(Job job) {
        request = job.request();
        session = job.session();
        this.job = job;
        reader = new TestReader(request, job);
    }

    /** The request's path is the folder of the packages. Its values reach them only where a test passes them on. */
    public static Outcome run(Request request, Choice choice, Log log) {
        return Job.open(request, false, log, job -> new Tests(job).run(choice, job.problems()));
    }

    private Status run(Choice choice, Problems problems) {
        Path report = request.baseDirectory().resolve(choice.reportFolder).resolve(REPORT);
        // An earlier report would speak for a run that ends before it has written its own.
        FileUtils.deleteQuietly(report.toFile());
        List<Chosen> chosen = choose(choice, problems);
        List<TestResult> results = new ArrayList<>();
        for (Chosen one : problems.errorCount() > 0 ? List.<Chosen>of() : chosen) {
            TestResult result = run(one);
            if (Thread.currentThread().isInterrupted()) {
                throw RunFailure.cancelled();
            }
            if (result != null) {
                results.add(result);
                log(result);
            }
        }
        if (results.isEmpty()) {
            if (problems.errorCount() == 0) {
                problems.error(null, "there is no test. Add an XML file whose root is <test> to " + FOLDER + ".");
            }
            errorsIn(problems).forEach(session.log()::error);
            return Status.INVALID;
        }
        JunitReport.write(results, report);
        Map<Ending, Long> counts = results.stream()
                .collect(Collectors.groupingBy(TestResult::ending, TreeMap::new, Collectors.counting()));
        session.log()
                .info(Wording.count(results.size(), "test") + ": "
                        + counts.entrySet().stream()
                                .map(count -> count.getValue() + " " + Wording.wordOf(count.getKey()))
                                .collect(joining(", ")));
        return counts.containsKey(Ending.INVALID)
                ? Status.INVALID
                : counts.containsKey(Ending.FAILED) ? Status.FAILED : Status.DONE;
    }

    private List<Chosen> choose(Choice choice, Problems problems) {
        Map<Path, Chosen> all = new LinkedHashMap<>();
        for (Path given : choice.paths.isEmpty() ? List.of(Path.of(FOLDER)) : choice.paths) {
            Path path = request.baseDirectory().resolve(given).normalize();
            if (Files.isDirectory(path)) {
                job.finder()
                        .xmlFilesIn(path)
                        .forEach(file -> all.putIfAbsent(
                                file, new Chosen(PackageFinder.nameOf(path.relativize(file)), file, false)));
            } else if (Files.exists(path)) {
                all.put(path, new Chosen(PackageFinder.nameOf(path.getFileName()), path, true));
            } else {
                problems.error(
                        Position.of(job.finder().shown(path)), "there is no such test or folder. Check the path.");
            }
        }
        List<String> known = all.values().stream().map(Chosen::name).toList();
        choice.names.stream()
                .filter(name -> known.stream().noneMatch(own -> isCalled(own, name)))
                .forEach(name ->
                        problems.error(null, "there is no test \"" + name + "\". " + Wording.suggest(name, known)));
        return all.values().stream()
                .filter(one ->
                        choice.names.isEmpty() || choice.names.stream().anyMatch(name -> isCalled(one.name, name)))
                .toList();
    }

    private static boolean isCalled(String test, String name) {
        return (test + "/").startsWith(name.strip().replaceFirst("(\\.xml|/)$", "") + "/");
    }

    /** Null for a file that is no test. */
    private @Nullable TestResult run(Chosen chosen) {
        long started = System.nanoTime();
        Problems problems = new Problems();
        TestReader.Test test = reader.read(chosen.file, chosen.named, problems);
        if (test == null && problems.errorCount() == 0) {
            return null;
        }
        List<String> transcript = Collections.synchronizedList(new ArrayList<>());
        List<String> reasons = new ArrayList<>(errorsIn(problems));
        Ending ending = test == null ? Ending.INVALID : runInScratch(test, transcript, reasons);
        return new TestResult(
                chosen.name,
                job.finder().shown(chosen.file),
                ending,
                Duration.ofNanos(System.nanoTime() - started),
                reasons,
                transcript);
    }

    private Ending runInScratch(TestReader.Test test, List<String> transcript, List<String> reasons) {
        Path scratch = null;
        try {
            scratch = Files.createTempDirectory(
                    Files.createDirectories(session.limits().tempDirectory()), "etl-test-");
            Stage stage = new Stage(test.file(), test.connections());
            Request own = request.with(stage, request.folder().mirroredIn(scratch.toRealPath()))
                    .paths(List.of(test.packageFile()))
                    .properties(Map.of())
                    .fallbacks(Map.of())
                    .parameters(test.file().parameters().stream()
                            .collect(Collectors.toMap(
                                    TestFile.Argument::name, one -> one.value().text())))
                    .environment(test.file().environment().stream()
                            .collect(Collectors.toMap(
                                    TestFile.Setting::name, one -> one.value().text())));
            Files.createDirectories(own.folder().path());
            List<Ending> ended = new ArrayList<>();
            ErrorKeeper log = new ErrorKeeper(Log.to(transcript::add));
            Outcome outcome = Job.open(own, false, log, inner -> {
                TestRun run = new TestRun(test.file(), stage, inner);
                ended.add(run.run(request.folder(), log::errors));
                reasons.addAll(run.reasons());
                return Status.DONE;
            });
            if (outcome.status() != Status.DONE) {
                reasons.addAll(outcome.errors());
                return Ending.INVALID;
            }
            return ended.get(0);
        } catch (IOException failure) {
            throw RunFailure.cannot(
                    "make a scratch folder in " + session.limits().tempDirectory(), failure);
        } finally {
            FileUtils.deleteQuietly(scratch == null ? null : scratch.toFile());
        }
    }

    private void log(TestResult result) {
        if (result.ending() == Ending.PASSED) {
            session.log().info("passed  " + result.name());
        } else {
            session.log().error(result.ending() + "  " + result.name());
            result.reasons().forEach(reason -> session.log().error("  " + reason));
        }
    }

    private static List<String> errorsIn(Problems problems) {
        return problems.errors().stream().map(Problem::toString).toList();
    }
}
