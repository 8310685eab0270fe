package dev.tributary.state;

import dev.tributary.diagnostic.Mistake;
import java.util.List;

/** One way of using a {@link State}, and what {@code etl state} can do with it. The engine commits any change. */
public interface StateKind {
    /** A word such as {@code cursor}. It is stored, and state of another kind is refused. */
    String name();

    /** A line or a few for the user, such as {@code updated_at is 2027-01-01 10:00:00}. */
    List<String> describe(State state);

    /** Carries out {@code --set NAME=VALUE}. Throws a {@link Mistake} if the value will not do. */
    default void set(State state, String value) {
        throw new Mistake(state.name() + " has no value to set. Use --reset.");
    }

    /** Carries out {@code --reset NAME}. */
    default void reset(State state) {
        state.clear();
    }
}
