package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome.Status;

/** A subclass declares its options and operands in {@link #syntax} as it is made. */
abstract class Command {
    final Syntax syntax;

    Command(String description) {
        syntax = new Syntax(description);
    }

    /** Throws a {@link dev.tributary.diagnostic.Mistake} if an argument is wrong. */
    abstract Status execute(Arguments given, Log log);
}
