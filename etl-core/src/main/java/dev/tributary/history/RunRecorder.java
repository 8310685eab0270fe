package dev.tributary.history;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.outline.Outline;
import dev.tributary.outline.RunListener;
import dev.tributary.statestore.StateNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Keeps one run in the history, and never fails it. It stores no message, since one may quote data or a secret. */
public final class RunRecorder implements RunListener {
    /** Enough to tell what a run was of. */
    private static final int MOST_PACKAGES = 1000;

    private final RunHistory history;
    private final List<String> packages = new ArrayList<>();
    private @Nullable Start start;
    private @Nullable RunFile file;
    private boolean isPlanned;
    private volatile @Nullable String failedAt;

    public RunRecorder(RunHistory history) {
        this.history = history;
    }

    @Override
    public void runStarted(Start run) {
        start = run;
    }

    @Override
    public void planned(List<Outline> valid) {
        for (Outline root : valid) {
            add(root);
        }
        isPlanned = true;
        begin();
    }

    /** Without a plan, these are the packages that are invalid. */
    @Override
    public void started(Outline entry, String pass) {
        if (!isPlanned && entry.equals(entry.root())) {
            add(entry);
        }
    }

    private void add(Outline root) {
        if (packages.size() < MOST_PACKAGES) {
            packages.add(requireNonNull(start).secrets().hide(StateNames.packageOf(root.element())));
        }
    }

    private void begin() {
        try {
            file = history.create(requireNonNull(start).id(), start.time(), packages);
            file.begin();
        } catch (IOException | RunFailure failure) {
            giveUp(failure);
        }
    }

    @Override
    public synchronized void resumed(String earlierRun) {
        try {
            if (file != null) {
                file.resume(earlierRun);
            }
        } catch (IOException failure) {
            giveUp(failure);
        }
    }

    /** The first to end is the innermost, and handlers fail later. */
    @Override
    public void ended(Outline entry, PassEnd end) {
        if (end.outcome() == Outline.State.FAILED && failedAt == null && isPlanned) {
            failedAt = entry.element().position().inSentence();
        } else if (end.outcome() == Outline.State.HANDLED) {
            failedAt = null;
        }
    }

    /** A command line that names no package, or no environment that there is, leaves nothing. */
    @Override
    public void runEnded(End end) {
        if (!isPlanned && !packages.isEmpty()) {
            begin();
        }
        if (file == null) {
            return;
        }
        String place = end.outcome() == Ending.FAILED ? failedAt : null;
        try (RunFile ending = file) {
            ending.end(
                    Wording.wordOf(end.outcome()),
                    end.took(),
                    end.rows(),
                    place == null ? null : requireNonNull(start).secrets().hide(place));
            history.prune();
        } catch (IOException failure) {
            giveUp(failure);
        }
    }

    /** Not a warning, since a package that keeps no state may well run in a folder that is read-only. */
    private void giveUp(Exception cause) {
        IOUtils.closeQuietly(file);
        file = null;
        Exception worded =
                cause instanceof IOException io ? RunFailure.cannot("write to " + history.state.shown(), io) : cause;
        requireNonNull(start).log().info("This run is not in the history: " + worded.getMessage());
    }
}
