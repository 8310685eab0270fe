package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import java.util.List;

/** Passes every line on, and keeps the errors. */
record ErrorKeeper(Log target, List<String> errors) implements Log {
    @Override
    public void info(String line) {
        target.info(line);
    }

    @Override
    public void warning(String line) {
        target.warning(line);
    }

    @Override
    public void error(String line) {
        errors.add(line);
        target.error(line);
    }

    @Override
    public boolean status(String line) {
        return target.status(line);
    }
}
