package dev.tributary.task.script;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.binding.script.ScriptHost;
import dev.tributary.binding.script.ScriptOptions;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Scope;
import dev.tributary.plan.Task;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.Map;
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
        return session -> new Run(script, database, binder).run();
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }

    /** One run of a script task. Its variables and its transaction take effect only if it succeeds. */
    private static final class Run extends ScriptHost implements TaskContext {
        private final DatabaseConnection.@Nullable Handle database;
        private final VariableScope scope;
        private final Map<String, Scope.Variable> assigned = new LinkedHashMap<>();
        private DatabaseConnection.@Nullable Loan lease;

        Run(ScriptOptions options, DatabaseConnection.@Nullable Handle database, Binder binder) {
            super(options, binder);
            this.database = database;
            scope = ElementBinder.of(binder).scope();
        }

        void run() {
            try {
                TaskScript script = make(TaskScript.class);
                call(() -> script.run(this));
                closeScript();
                if (lease != null) {
                    lease.commit();
                }
                assigned.forEach(scope::change);
            } finally {
                abandonScript();
                if (lease != null) {
                    lease.close();
                }
            }
        }

        @Override
        public @Nullable Object get(String name) {
            Scope.Variable changed = assigned.get(name);
            return changed == null ? super.get(name) : changed.value();
        }

        @Override
        public void set(String variable, @Nullable Object value) {
            try {
                assigned.put(variable, scope.afterAssigning(variable, value));
            } catch (BadValue fault) {
                throw new Mistake("variable \"" + variable + "\": " + fault.about(String.valueOf(value))
                        + ". Set a value of its type.");
            }
        }

        @Override
        public Connection connection() {
            if (database == null) {
                throw new Mistake("it has no connection. Add connection=\"...\" to the <script>.");
            }
            if (lease == null) {
                lease = database.lendToScript();
            }
            return lease.connection();
        }
    }
}
