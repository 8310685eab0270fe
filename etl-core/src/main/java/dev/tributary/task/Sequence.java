package dev.tributary.task;

import dev.tributary.binding.ElementBinder;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.journal.TaskJournal;
import dev.tributary.runtime.TaskThread;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import dev.tributary.task.control.Container;
import dev.tributary.task.control.Refusal;
import dev.tributary.task.control.Rollback;
import dev.tributary.task.control.TaskFailure;
import dev.tributary.task.control.TaskList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Runs its tasks in order, as one task, and perhaps in one transaction.")
@Element("sequence")
public record Sequence(
        @Doc("The name of a `jdbc-connection`. The tasks then take effect together or not at all.") @Fixed @Nullable
        String transaction,

        @Group TaskList body)
        implements Container {

    @Override
    public Action bindControl(ElementBinder binder) {
        if (transaction == null) {
            return body.bind(binder).once();
        }
        LongTransaction outer = binder.transaction();
        LongTransaction own = outer == null ? new LongTransaction() : outer;
        ElementBinder inside = binder.within(own);
        DatabaseConnection.Handle named = binder.attempt(() -> DatabaseConnection.named(transaction, inside));
        Action tasks = body.bind(inside).once();
        DatabaseConnection.Handle database = binder.require(named);
        return session -> {
            Runnable work = () -> {
                // From now on its readers join too.
                database.begin();
                try {
                    tasks.run(session);
                } catch (TaskFailure failure) {
                    // Tasks that did not ask to be let pass are undone too, so later ones must not count on them.
                    throw failure.stopping();
                }
                TaskThread.stopIfCancelled();
            };
            if (outer != null) {
                Rollback.inPart(work, binder);
                return;
            }
            TaskJournal journal = binder.bookmark().journal();
            if (journal != null) {
                journal.follow(own.whole(), own);
                own.whole().holdWholeTask();
            }
            try {
                Rollback.following(() -> own.run(work), binder);
            } catch (TaskFailure failure) {
                session.log().info("  the transaction on " + transaction + " is rolled back");
                throw failure.failure().canBeTriedAgain() && !TaskThread.isCancelled()
                        ? failure.adding(" The whole transaction on " + transaction + " is rolled back.")
                        : failure;
            }
            session.log().info("  the transaction on " + transaction + " is committed");
        };
    }

    /** What a handler inside a transaction does would have been rolled back. */
    @Override
    public Action bindRefusal(ElementBinder binder) {
        return body.withHandlers(Refusal.inPlaceOf(transaction == null ? body.tasks() : List.of(), binder), binder);
    }
}
