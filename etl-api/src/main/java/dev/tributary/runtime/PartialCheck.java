package dev.tributary.runtime;

import java.io.Serializable;

/** What an operator has seen of its rows, for a rule that holds for all of them together. */
public interface PartialCheck extends Serializable {
    /** Adds what the same operator saw of the rows that follow. It throws if the two do not fit together. */
    PartialCheck plus(PartialCheck later);

    /** Throws unless the rule holds. */
    void check();
}
