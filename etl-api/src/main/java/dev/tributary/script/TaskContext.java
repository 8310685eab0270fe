package dev.tributary.script;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** What a {@link TaskScript} can do besides asking. */
public interface TaskContext extends ScriptContext {
    /** Sets a variable for the tasks that follow, if the script succeeds. A value that does not fit fails the task. */
    void set(String variable, @Nullable Object value);

    /** The element's {@code connection}, in a transaction that commits if the script succeeds. Neither commit nor close it. */
    Connection connection();
}
