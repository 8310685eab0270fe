package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.statestore.StateEditor;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Changes what the packages of a request remember between runs, and then shows it.
 *
 * @param renames each is {@code OLD=NEW}
 * @param resets each is a name
 * @param sets each is {@code NAME=VALUE}
 */
public record StateRequest(List<String> renames, List<String> resets, List<String> sets) {
    public static final StateRequest SHOW = new StateRequest(List.of(), List.of(), List.of());

    public Outcome execute(Request request, Log log) {
        AtomicBoolean isValidated = new AtomicBoolean();
        Log quietAtFirst = Log.of(
                line -> {
                    if (isValidated.get()) {
                        log.info(line);
                    }
                },
                log::warning,
                log::error,
                log::status);
        return Job.open(request, false, quietAtFirst, job -> {
            // Bad data does not keep a package's state from being found.
            Execution packages = new Execution(job);
            if (packages.validate(true) == Execution.Verdict.PACKAGE_AT_FAULT) {
                return Status.INVALID;
            }
            isValidated.set(true);
            try (Resumption resumption = new Resumption(job, packages.outlines())) {
                resumption.readyState(!equals(SHOW));
                return edit(job);
            }
        });
    }

    private Status edit(Job job) {
        StateEditor editor = new StateEditor(job.states, job.session().log());
        try {
            renames.forEach(editor::rename);
            resets.forEach(editor::reset);
            sets.forEach(editor::set);
            return editor.show() ? Status.DONE : Status.FAILED;
        } catch (Mistake mistake) {
            mistake.messages().forEach(job.session().log()::error);
            return Status.INVALID;
        }
    }
}
