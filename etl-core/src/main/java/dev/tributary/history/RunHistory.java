package dev.tributary.history;

import dev.tributary.statestore.StateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;

/**
 * The past runs of one environment. Each has a file, so runs share nothing that they write. Those that were asked for the
 * same packages, a job, have a folder and a limit of their own, so a job of every minute does not push out a nightly one.
 */
public final class RunHistory {
    static final String FOLDER = ".history";
    static final int KEPT = 1000;
    /** Of the older runs, those that did not end well are kept longer. */
    static final int KEPT_TROUBLE = 200;
    /** Pruning reads files, so it waits for this many more. */
    static final int SLACK = 100;

    static final int MOST_JOBS = 1000;
    private static final String EXTENSION = ".run";

    final StateFolder state;
    private final String job;

    /** The newest runs come first. {@code unreadable} counts the files among them that were passed over. */
    public record Listing(List<PastRun> runs, int unreadable) {}

    /** {@code job} is any text that says which packages the request asks for. */
    public RunHistory(StateFolder state, String job) {
        this.state = state;
        this.job = Integer.toHexString(job.hashCode());
    }

    private File root() {
        return state.path().resolve(FOLDER).toFile();
    }

    RunFile create(String id, Instant started, List<String> packages) throws IOException {
        Path folder = state.create().resolve(FOLDER).resolve(job);
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            pruneJobs();
        }
        // Milliseconds have 13 digits for two centuries yet, so the names sort by time.
        File file =
                folder.resolve(started.toEpochMilli() + "-" + id + EXTENSION).toFile();
        return new RunFile(file, id, started, packages);
    }

    /** Those of this job. */
    public List<PastRun> latest(int most) {
        return latestIn(new File(root(), job), run -> true, most).runs;
    }

    /** Those of every job. */
    Listing latest(Predicate<PastRun> wanted, int most) {
        List<PastRun> runs = new ArrayList<>();
        int unreadable = 0;
        for (String name : namesIn(root())) {
            Listing one = latestIn(new File(root(), name), wanted, most);
            unreadable += one.unreadable;
            runs.addAll(one.runs);
            runs.sort(Comparator.comparing(PastRun::started).reversed());
            runs.subList(Math.min(most, runs.size()), runs.size()).clear();
        }
        return new Listing(runs, unreadable);
    }

    private static Listing latestIn(File folder, Predicate<PastRun> wanted, int most) {
        List<PastRun> runs = new ArrayList<>();
        int unreadable = 0;
        for (File file : newestFirst(folder)) {
            if (runs.size() == most) {
                break;
            }
            PastRun run = RunFile.read(file);
            if (run == null) {
                unreadable += file.length() > 0 ? 1 : 0;
            } else if (wanted.test(run)) {
                runs.add(run);
            }
        }
        return new Listing(runs, unreadable);
    }

    void prune() {
        File folder = new File(root(), job);
        if (namesIn(folder).length <= KEPT + KEPT_TROUBLE + SLACK) {
            return;
        }
        int trouble = 0;
        for (File file : newestFirst(folder).stream().skip(KEPT).toList()) {
            PastRun run = RunFile.read(file);
            if (run == null || run.outcome().equals(PastRun.DONE) || ++trouble > KEPT_TROUBLE) {
                FileUtils.deleteQuietly(file);
            }
        }
    }

    /** Packages that a program writes under new names would each be a job. */
    private void pruneJobs() {
        String[] jobs = namesIn(root());
        if (jobs.length > MOST_JOBS) {
            record Aged(File folder, long changed) {}
            Arrays.stream(jobs)
                    .map(name -> new File(root(), name))
                    .map(folder -> new Aged(folder, folder.lastModified()))
                    .sorted(Comparator.comparingLong(Aged::changed).reversed())
                    .skip(MOST_JOBS)
                    .forEach(old -> FileUtils.deleteQuietly(old.folder));
        }
    }

    private static List<File> newestFirst(File folder) {
        return Arrays.stream(namesIn(folder))
                .filter(name -> name.endsWith(EXTENSION))
                .sorted(Comparator.reverseOrder())
                .map(name -> new File(folder, name))
                .toList();
    }

    static String[] namesIn(File folder) {
        String[] names = folder.list();
        return names == null ? new String[0] : names;
    }
}
