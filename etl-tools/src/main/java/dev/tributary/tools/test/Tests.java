package dev.tributary.tools.test;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.problem.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/** Runs tests of packages, each in a scratch folder of its own, and reports them. One that fails does not stop the rest. */
public final class Tests {
    public static final String FOLDER = "src/test/etl";
    public static final String REPORT_FOLDER = "target/etl-test-reports";
    private static final String REPORT = "TEST-etl.xml";

    private final Job job;
    private final Path base;
    private final Log log;
    private final List<JunitReport.Result> results = new ArrayList<>();

    /**
     * Which tests to run, and where to report them.
     *
     * @param paths tests, or folders of them; by default {@value #FOLDER}
     * @param names chooses among them by the start of their paths within those folders; none chooses all
     */
    public record Choice(List<Path> paths, List<String> names, Path reportFolder) {}

    private record Chosen(String name, Path file, boolean named) {
        boolean isCalled(String start) {
            return (name + "/").startsWith(start.strip().replaceFirst("(\\.xml|/)$", "") + "/");
        }
    }

    private Tests(Job job) {
        this.job = job;
        base = job.request().baseDirectory();
        log = job.session().log();
    }

    /** The request's path is the folder of the packages. Its values reach them only where a test passes them on. */
    public static Outcome run(Request request, Choice choice, Log log) {
        return Job.open(request, false, log, job -> new Tests(job).run(choice, job.problems()));
    }

    private Status run(Choice choice, Problems problems) {
        Path report = base.resolve(choice.reportFolder).resolve(REPORT);
        // An earlier report would speak for a run that ends before it has written its own.
        FileUtils.deleteQuietly(report.toFile());
        List<Chosen> chosen = choose(choice, problems);
        // Read here, so that its mistakes are told once.
        job.finder().envValues();
        if (problems.errorCount() == 0) {
            chosen.forEach(this::run);
        }
        if (results.isEmpty()) {
            if (problems.errorCount() == 0) {
                problems.error(null, "there is no test. Add an XML file whose root is <test> to " + FOLDER + ".");
            }
            problems.errors().forEach(error -> log.error(error.toString()));
            return Status.INVALID;
        }
        JunitReport.write(results, report);
        NavigableMap<TestRun.Ending, Integer> counts = new TreeMap<>();
        results.forEach(result -> counts.merge(result.ending(), 1, Integer::sum));
        StringJoiner summary = new StringJoiner(", ", Wording.count(results.size(), "test") + ": ", "");
        counts.forEach((ending, count) -> summary.add(count + " " + Wording.wordOf(ending)));
        log.info(summary.toString());
        return counts.containsKey(TestRun.Ending.INVALID)
                ? Status.INVALID
                : counts.containsKey(TestRun.Ending.FAILED) ? Status.FAILED : Status.DONE;
    }

    private List<Chosen> choose(Choice choice, Problems problems) {
        Map<Path, Chosen> all = new LinkedHashMap<>();
        for (Path given : choice.paths.isEmpty() ? List.of(Path.of(FOLDER)) : choice.paths) {
            Path path = base.resolve(given).normalize();
            if (Files.isDirectory(path)) {
                for (Path file : job.finder().xmlFilesIn(path)) {
                    all.putIfAbsent(file, new Chosen(PackageFinder.nameOf(path.relativize(file)), file, false));
                }
            } else if (Files.exists(path)) {
                all.put(path, new Chosen(PackageFinder.nameOf(path.getFileName()), path, true));
            } else {
                problems.error(
                        Position.of(job.finder().shown(path)), "there is no such test or folder. Check the path.");
            }
        }
        List<String> known = all.values().stream().map(Chosen::name).toList();
        for (String name : choice.names) {
            if (all.values().stream().noneMatch(one -> one.isCalled(name))) {
                problems.error(null, "there is no test \"" + name + "\". " + Wording.suggest(name, known));
            }
        }
        return all.values().stream()
                .filter(one -> choice.names.isEmpty() || choice.names.stream().anyMatch(one::isCalled))
                .toList();
    }

    private void run(Chosen chosen) {
        long started = System.nanoTime();
        Problems problems = new Problems();
        TestHarness harness = new TestReader(job, problems).read(chosen.file, chosen.named);
        List<String> transcript = Collections.synchronizedList(new ArrayList<>());
        List<String> reasons = new ArrayList<>();
        problems.errors().forEach(error -> reasons.add(error.toString()));
        TestRun.Ending ending = harness == null
                ? TestRun.Ending.INVALID
                : TestRun.inScratch(harness, job, Log.to(transcript::add), reasons);
        if (Thread.currentThread().isInterrupted()) {
            throw RunFailure.cancelled();
        }
        if (harness == null && reasons.isEmpty()) {
            // The file is data, and no test.
            return;
        }
        long millis = (System.nanoTime() - started) / 1_000_000;
        results.add(new JunitReport.Result(
                chosen.name, job.finder().shown(chosen.file), ending, millis, reasons, transcript));
        if (ending == TestRun.Ending.PASSED) {
            log.info("passed  " + chosen.name);
        } else {
            log.error(ending + "  " + chosen.name);
            reasons.forEach(reason -> log.error("  " + reason));
        }
    }
}
