package dev.tributary.journal;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.disk.Leftovers;
import dev.tributary.plan.BaseFolder;
import dev.tributary.runtime.commit.PreparedFile;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A prepared output as a journal has it. Paths within the base folder are relative, so that the project may be moved.
 *
 * @param before the stamp of the target, which nothing else may have changed by the time that it is replaced
 * @param revises whether it holds the target's old rows too
 */
record WaitingFile(String target, String staged, String before, boolean revises) {
    static WaitingFile of(PreparedFile file, String waitingPath, JournalFolder folder) {
        StoredFile target = file.target();
        FileStatus basis = file.basis();
        return new WaitingFile(
                folder.portable(target.path()),
                folder.portable(waitingPath),
                basis == null ? Stamps.of(target) : Stamps.of(basis),
                basis != null);
    }

    static WaitingFile from(Fact fact) {
        return new WaitingFile(fact.field(0), fact.field(1), fact.field(2), Boolean.parseBoolean(fact.field(3)));
    }

    Fact toFact(String commit) {
        return Fact.of(Fact.Kind.FILE, commit, target, staged, before, String.valueOf(revises));
    }

    /**
     * Why putting it in place would lose something; null if it would not. If neither it nor its target is there, it has
     * been put in place and fetched, unless it was not retained and so may have been swept up.
     */
    @Nullable
    String obstacle(BaseFolder base, boolean wasRetained, boolean acceptsLoss) {
        String now = Stamps.of(base.locate(target));
        if (!base.locate(staged).status().exists()) {
            return acceptsLoss || (wasRetained && before.isEmpty()) || !now.equals(before)
                    ? null
                    : staged + ", which was to replace " + target
                            + ", has been removed. Put it back, or go on without its rows with --restart.";
        }
        return now.equals(before) || (now.isEmpty() && !revises)
                ? null
                : "something else has changed " + target
                        + " since, and that would be lost. What was to replace it is in " + staged
                        + ". Bring the two together by hand, remove that one, and run again.";
    }

    void publish(BaseFolder base) {
        try {
            Leftovers.publish(base.locate(staged), base.locate(target));
        } catch (IOException failure) {
            throw RunFailure.cannot("replace " + target, failure);
        }
    }

    void discard(BaseFolder base) {
        try {
            Leftovers.delete(base.locate(staged));
            Leftovers.sweepBeside(base.locate(target));
        } catch (IOException stuck) {
            // It is hidden, and in nobody's way.
        }
    }
}
