package dev.tributary.history;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Wording;
import dev.tributary.outline.RowTotals;
import java.io.File;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Prints past runs, the latest last: as a table, or as events to a log of JSON. */
public final class HistoryListing {
    public static final String USUAL_RUNS = "20";

    private static final List<String> HEADINGS =
            List.of("Started (UTC)", "Outcome", "Time", "Rows read", "Rows written", "Run", "Packages");
    private static final int FIRST_FIGURE = 2;
    private static final int LAST_FIGURE = 4;
    private static final int MOST_NAMES = 3;

    private HistoryListing() {}

    /** {@code wanted} chooses by the path of any package of a run. */
    public static void show(RunHistory history, Predicate<String> wanted, int most, Log log) {
        RunHistory.Listing listing =
                history.latest(run -> run.packages().stream().anyMatch(wanted), most);
        List<PastRun> runs = new ArrayList<>(listing.runs());
        Collections.reverse(runs);
        if (runs.isEmpty()) {
            log.info("There is no such run in " + history.state.shown() + ".");
        } else if (log instanceof JsonLog json) {
            runs.forEach(run -> json.pastRun(run, history.state.env()));
        } else {
            table(runs).forEach(log::info);
        }
        if (listing.unreadable() > 0) {
            log.warning("Passed over " + Wording.count(listing.unreadable(), "record") + " in " + history.state.shown()
                    + ", damaged or written by a later version.");
        }
        List<String> others = history.state.env() == null ? otherEnvironments(history) : List.of();
        if (!others.isEmpty()) {
            log.info("For the runs of " + Wording.list(others) + ", add --env, or in Maven -Detl.env.");
        }
    }

    private static List<String> otherEnvironments(RunHistory history) {
        File own = history.state.path().toFile();
        return Arrays.stream(RunHistory.namesIn(own.getParentFile()))
                .filter(name -> !name.equals(own.getName())
                        && new File(new File(own.getParentFile(), name), RunHistory.FOLDER).isDirectory())
                .sorted()
                .toList();
    }

    private static List<String> table(List<PastRun> runs) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        runs.forEach(run -> rows.add(cellsOf(run)));
        int[] widths = new int[HEADINGS.size()];
        rows.forEach(cells ->
                Arrays.setAll(widths, at -> Math.max(widths[at], cells.get(at).length())));
        List<String> lines = new ArrayList<>();
        for (List<String> cells : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int at = 0; at < widths.length; at++) {
                String padding = " ".repeat(widths[at] - cells.get(at).length());
                line.add(at >= FIRST_FIGURE && at <= LAST_FIGURE ? padding + cells.get(at) : cells.get(at) + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private static List<String> cellsOf(PastRun run) {
        Duration took = run.took();
        RowTotals rows = run.rows();
        List<String> names = run.packages();
        String packages = String.join(", ", names.subList(0, Math.min(MOST_NAMES, names.size())))
                + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
        return List.of(
                run.started()
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString()
                        .replace('T', ' ')
                        .replace("Z", ""),
                run.outcome() + (run.resumes() == null ? "" : ", resumed"),
                took == null ? "-" : String.format(Locale.ROOT, "%,.1f s", took.toMillis() / 1000.0),
                rows == null ? "-" : Wording.number(rows.read()),
                rows == null ? "-" : Wording.number(rows.written()),
                run.id(),
                packages + (run.failedAt() == null ? "" : "; stopped at " + run.failedAt()));
    }
}
