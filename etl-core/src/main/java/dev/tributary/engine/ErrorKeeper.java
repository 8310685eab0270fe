package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;

/** Keeps the errors that are logged: the first thousand, and the last, which is what ended the run. */
final class ErrorKeeper {
    private static final int MOST = 1000;

    private final List<String> errors = new ArrayList<>();
    private long leftOut;

    /** A log that passes every line on to the target. */
    Log watching(Log target) {
        return Log.of(target::info, target::warning, line -> keep(line, target), target::status);
    }

    synchronized List<String> errors() {
        List<String> kept = new ArrayList<>(errors);
        if (leftOut > 0) {
            kept.add(MOST, "The log has " + Wording.count(leftOut, "more error") + " here.");
        }
        return kept;
    }

    private synchronized void keep(String line, Log target) {
        if (errors.size() > MOST) {
            errors.remove(MOST);
            leftOut++;
        }
        errors.add(line);
        target.error(line);
    }
}
