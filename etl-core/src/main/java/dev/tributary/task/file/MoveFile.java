package dev.tributary.task.file;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;

@Doc("Moves files. Each is whole in its new place before it leaves the old.")
@Element("move-file")
public record MoveFile(@Group Transfer transfer) implements Task {
    @Override
    public Action bind(Binder binder) {
        EmptyNames.refuseIn("from", binder);
        transfer.announce(binder);
        return session -> transfer.run(binder, session, true, leg -> {
            try {
                move(leg);
            } catch (IOException failure) {
                throw RunFailure.cannot("move " + leg.describe(), failure);
            }
            session.log().info("  moved " + leg.describe());
        });
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }

    private static void move(Transfer.Leg leg) throws IOException {
        StoredFile source = leg.source();
        StoredFile target = leg.target();
        target.storage().requireFree(target.path());
        try {
            if (source.storage().equals(target.storage())) {
                source.storage().move(source.path(), target.path());
                return;
            }
        } catch (AtomicMoveNotSupportedException otherDisk) {
            // It is copied, as it is to another storage.
        }
        source.storage().requireFree(source.path());
        FileStatus copied = source.status();
        leg.copy(true);
        if (!copied.equals(source.status())) {
            throw new IOException(
                    "it was replaced while it was copied, or both paths lead to one file. It stays. Check the paths");
        }
        source.storage().delete(source.path());
    }
}
