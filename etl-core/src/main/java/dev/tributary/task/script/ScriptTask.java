package dev.tributary.task.script;

import dev.tributary.binding.script.ScriptOptions;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.script.TaskScript;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import org.jspecify.annotations.Nullable;

@Doc("Runs a Java class of the project's.")
@Element("script")
public record ScriptTask(
        @Group ScriptOptions script,

        @Doc("The name of a `jdbc-connection` for the class to use.") @Nullable
        String connection)
        implements Task {
    @Override
    public Action bind(Binder binder) {
        script.check(TaskScript.class, binder);
        DatabaseConnection.Handle database = connection == null ? null : DatabaseConnection.named(connection, binder);
        return session -> new TaskRun(script, database, binder).run();
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }
}
