package dev.tributary.jdbc.contract;

import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableBiConsumer;

/** Lends a test the connection "db" as an extension's task has it. */
@Doc("Runs a test's code.")
@Element("java-task")
public record JavaTask(@Doc("Which code.") String work) implements Task {
    private static final Map<String, FailableBiConsumer<Database, Binder, ?>> WORK = new ConcurrentHashMap<>();

    /** Adds the task. */
    public static final class Provider implements Extension {
        @Override
        public List<Class<? extends Record>> elements() {
            return List.of(JavaTask.class);
        }
    }

    /** The XML of a task that does this work. */
    static String of(Project project, FailableBiConsumer<Database, Binder, ?> work) {
        project.write("classes/META-INF/services/" + Extension.class.getName(), Provider.class.getName());
        project.with(request -> request.classLoader(Failable.get(() -> loaderOf(project))));
        String id = UUID.randomUUID().toString();
        WORK.put(id, work);
        return "<java-task work='" + id + "'/>";
    }

    private static ClassLoader loaderOf(Project project) throws IOException {
        URL classes = project.folder().resolve("classes").toUri().toURL();
        return new URLClassLoader(new URL[] {classes}, JavaTask.class.getClassLoader());
    }

    @Override
    public Action bind(Binder binder) {
        Database database = JdbcConnection.named("db", binder);
        return session -> Failable.accept(WORK.get(work), database, binder);
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }
}
