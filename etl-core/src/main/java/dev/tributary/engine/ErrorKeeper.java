package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;

/** Passes every line on, and keeps the errors: the first thousand, and the last, which is what ended the run. */
public final class ErrorKeeper implements Log {
    private static final int MOST = 1000;

    private final Log target;
    private final List<String> errors = new ArrayList<>();
    private long leftOut;

    public ErrorKeeper(Log target) {
        this.target = target;
    }

    public synchronized List<String> errors() {
        List<String> kept = new ArrayList<>(errors);
        if (leftOut > 0) {
            kept.add(MOST, "The log has " + Wording.count(leftOut, "more error") + " here.");
        }
        return kept;
    }

    @Override
    public void info(String line) {
        target.info(line);
    }

    @Override
    public void warning(String line) {
        target.warning(line);
    }

    @Override
    public synchronized void error(String line) {
        if (errors.size() > MOST) {
            errors.remove(MOST);
            leftOut++;
        }
        errors.add(line);
        target.error(line);
    }

    @Override
    public boolean status(String line) {
        return target.status(line);
    }
}
