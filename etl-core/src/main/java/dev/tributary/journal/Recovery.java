package dev.tributary.journal;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the runs that have failed or been killed, and settles their commits. It holds their journals until it is closed. */
public final class Recovery implements AutoCloseable {
    private final JournalFolder folder;
    private final boolean restarts;
    private final List<UnfinishedRun> own = new ArrayList<>();
    private final List<UnfinishedRun> others = new ArrayList<>();
    private final Set<String> runsWithJournals = new HashSet<>();

    /** {@code restarts} says that the user has asked for unfinished runs to be forgotten. */
    public Recovery(JournalFolder folder, boolean restarts) {
        this.folder = folder;
        this.restarts = restarts;
    }

    /**
     * Settles the runs of these packages, and those of any other that shares one with them.
     *
     * @param shared the packages within them that have state, or load files exactly once
     * @param isNeeded whether a journal that cannot be read may be one that has to be finished
     */
    public void settle(List<String> packages, Set<String> shared, boolean hasState, boolean isNeeded) {
        try {
            for (Path file : folder.files()) {
                runsWithJournals.add(JournalFolder.runOf(file));
                boolean isOwn = packages.stream().anyMatch(name -> JournalFolder.isOf(file, name));
                if (isOwn || (!shared.isEmpty() && sharingState(file, shared) != null)) {
                    take(file, isOwn ? own : others, hasState, isNeeded);
                }
            }
        } catch (IOException failure) {
            if (hasState) {
                throw RunFailure.cannot("read the journals in " + folder.shown(), failure);
            }
        }
    }

    private @Nullable Journal sharingState(Path file, Set<String> stateful) throws IOException {
        try {
            Journal journal = Journal.read(folder, file);
            // One whose package has gone may have been renamed to any of these.
            boolean mayShare = !Collections.disjoint(journal.known.shares, stateful)
                    || (!journal.known.shares.isEmpty() && new UnfinishedRun(journal).isOfAMissingPackage());
            return mayShare ? journal : null;
        } catch (NoSuchFileException | AccessDeniedException | RunFailure anothersConcern) {
            return null;
        }
    }

    private void take(Path file, List<UnfinishedRun> into, boolean hasState, boolean isNeeded) throws IOException {
        Journal journal;
        try {
            journal = Journal.claim(folder, file);
        } catch (IOException anotherUsers) {
            if (hasState) {
                throw anotherUsers;
            }
            return;
        } catch (RunFailure unreadable) {
            if (isNeeded) {
                throw unreadable;
            }
            folder.session().log().warning("warning: " + unreadable.reason());
            return;
        }
        if (journal != null && journal.packageName().isEmpty()) {
            // The kill came before its first line.
            journal.remove();
        } else if (journal != null) {
            UnfinishedRun run = new UnfinishedRun(journal);
            into.add(run);
            run.recover(restarts);
        }
    }

    /** The runs that have not ended and may move the state of these packages, for a look. Some may be living. */
    public List<UnfinishedRun> peek(Set<String> stateful) {
        List<UnfinishedRun> found = new ArrayList<>();
        try {
            for (Path file : folder.files()) {
                Journal journal = sharingState(file, stateful);
                if (journal != null) {
                    found.add(new UnfinishedRun(journal));
                }
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("read the journals in " + folder.shown(), failure);
        }
        return found;
    }

    /** Those of the packages themselves, the oldest first. */
    public List<UnfinishedRun> runs() {
        return own;
    }

    /** Throws if state that this run would move has been moved by an unfinished run of another package. */
    public void requireNoneOwedByOthers() {
        for (UnfinishedRun run : others) {
            if (restarts) {
                run.forget();
            } else if (run.isOwed() && run.isOfAMissingPackage()) {
                throw renamed(run);
            } else if (run.isOwed()) {
                throw RunFailure.other(run.describe()
                        + " is unfinished, and this one would lose or double its rows. Run that package first,"
                        + " or forget its run with --restart; rows that its sources had given then do not come again.");
            }
        }
    }

    /** Throws if state is about to be handed on from a package that has gone, although its run is unfinished. */
    public void requireNoneOwedByMissing() {
        for (UnfinishedRun run : others) {
            if (run.isOwed() && run.isOfAMissingPackage()) {
                throw renamed(run);
            }
        }
    }

    private static RunFailure renamed(UnfinishedRun run) {
        return RunFailure.other(
                run.describe() + " is unfinished, and that file has gone. If it was renamed, rename it"
                        + " back and run it first. Or forget its run with \"etl run --restart\", which may lose or double its rows.");
    }

    /** Throws if a database knows of an unfinished run whose journal is not here, as on a machine that starts empty. */
    public void requireNoneLost(String packageName, DatabaseConnection.Handle database) {
        Receipts.of(folder.session()).add(database);
        Receipts.runsIn(database, folder.keys().apply(packageName, "")).forEach((run, isOwed) -> {
            if (runsWithJournals.contains(run)) {
                return;
            }
            if (isOwed && !restarts) {
                throw RunFailure.other(
                        "the run " + run + " of " + packageName + " moved its state in "
                                + database.identity() + " and did not end, and its journal is not in " + folder.shown()
                                + ". Nothing has been written. Run it where that journal is, or restore the folder."
                                + " Or do its remaining tasks by hand, or rewind with \"etl state\", and then run with --restart.");
            }
            Receipts.remove(database, folder.environment(), run);
        });
    }

    @Override
    public void close() {
        for (List<UnfinishedRun> runs : List.of(own, others)) {
            for (UnfinishedRun run : runs) {
                run.journal().close();
            }
        }
    }
}
