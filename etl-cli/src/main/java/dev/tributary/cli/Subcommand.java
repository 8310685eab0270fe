package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.engine.Outcome.Status;

/** What may follow {@code etl}. The parser fills in its fields. */
interface Subcommand {
    /** Throws a {@link Mistake} if an argument is wrong. */
    Status execute(Log log);

    /** Called when an argument was wrong, with whatever fields could be filled in. */
    default void refuse(Mistake mistake, Log log) {}
}
