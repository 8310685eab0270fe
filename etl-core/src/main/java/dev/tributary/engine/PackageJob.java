package dev.tributary.engine;

import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Binder.Purpose;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Environment;
import dev.tributary.plan.Task;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.RecordBinder;
import dev.tributary.spec.XmlElement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One package of a request. It is bound once to be validated, and each task again just before it runs. */
final class PackageJob {
    private final PackageFinder.Found found;
    private final Environment environment;
    private final Scopes scopes;
    private final PackageFile file;
    private final ProjectFile project;

    private PackageJob(
            PackageFinder.Found found, Environment environment, Scopes scopes, PackageFile file, ProjectFile project) {
        this.found = found;
        this.environment = environment;
        this.scopes = scopes;
        this.file = file;
        this.project = project;
    }

    /** Null if a root element is wrong, which is reported. */
    static @Nullable PackageJob of(
            PackageFinder.Found found, Environment environment, Scopes scopes, Problems problems) {
        RecordBinder binder = new RecordBinder(environment.catalog(), scopes.newScope(), problems);
        PackageFile file = binder.bind(found.root(), PackageFile.class, true);
        XmlElement shared = found.project();
        ProjectFile project =
                shared == null ? new ProjectFile(List.of(), List.of()) : binder.bind(shared, ProjectFile.class, true);
        return file == null || project == null ? null : new PackageJob(found, environment, scopes, file, project);
    }

    boolean isStandalone() {
        return file.standalone();
    }

    void validate(Purpose purpose, boolean willRun, Problems problems) {
        Binder root = begin(purpose, willRun, problems);
        for (Declaration<Connection> declaration : both(project.connections(), file.connections())) {
            Binder binder = root.at(declaration.element());
            Connection connection = binder.recordOf(declaration);
            if (connection != null) {
                binder.attempt(() -> {
                    connection.check(binder);
                    return connection;
                });
            }
        }
        file.tasks().forEach(task -> bind(task, root));
    }

    /** Stops at the first task that fails. */
    void run() {
        Problems problems = new Problems();
        Binder root = begin(Purpose.RUN, true, problems);
        for (Declaration<Task> task : file.tasks()) {
            XmlElement element = task.element();
            environment.session().log().info(element.position() + " " + element.label());
            Task.Action action = bind(task, root);
            if (action == null || problems.errorCount() > 0) {
                throw new InvalidTask(problems);
            }
            try {
                action.run(environment.session());
            } catch (RunFailure failure) {
                throw failure.orAt(element.position(), element.label());
            }
        }
    }

    /** A task turned out to be wrong once the files and values that it depends on were known. */
    static final class InvalidTask extends RuntimeException {
        final transient Problems problems;

        InvalidTask(Problems problems) {
            super(null, null, false, false);
            this.problems = problems;
        }
    }

    private Binder begin(Purpose purpose, boolean willRun, Problems problems) {
        Binder root = new Binder(found.root(), environment, scopes.newScope(), problems, purpose);
        scopes.declareParameters(both(project.parameters(), file.parameters()), root, willRun);
        scopes.declareVariables(file.variables(), root);
        scopes.declareConnections(both(project.connections(), file.connections()), root);
        return root;
    }

    private static Task.@Nullable Action bind(Declaration<Task> declaration, Binder root) {
        Binder binder = root.at(declaration.element());
        Task task = binder.recordOf(declaration);
        return task == null ? null : binder.attempt(() -> task.bind(binder));
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
