package dev.tributary.jdbc.replicate.copy;

import dev.tributary.diagnostic.Wording;

/** What a run has done to one table. */
final class Counts {
    long read;
    long inserted;
    long updated;
    long deleted;
    boolean isReplaced;
    boolean isCreated;

    long written() {
        return inserted + updated + deleted;
    }

    @Override
    public String toString() {
        if (isReplaced) {
            return "replaced with " + Wording.count(inserted, "row");
        }
        if (written() == 0) {
            return isCreated ? "created, with no rows" : "nothing new";
        }
        return updated + deleted == 0
                ? Wording.count(inserted, "row") + " inserted"
                : Wording.count(inserted, "row") + " inserted, " + Wording.number(updated) + " updated, "
                        + Wording.number(deleted) + " deleted";
    }
}
