package dev.tributary.engine;

import dev.tributary.binding.BindingHarness;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.disk.ProjectFolder;
import dev.tributary.history.RunHistory;
import dev.tributary.outline.RunListener;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.Libraries;
import dev.tributary.runtime.Limits;
import dev.tributary.statestore.StateFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What to validate or run, and with what. Each setter returns the request; all are optional. */
public final class Request {
    public static final String PACKAGE_FOLDER = "src/etl";
    public static final String REPORT_FOLDER = "target/etl-report";

    public static final String STATE_FOLDER = StateFolder.USUAL;
    public static final String EMBEDDED = "embedded";

    final Path baseDirectory;
    String engine = EMBEDDED;
    ProjectFolder folder;
    BindingHarness harness = BindingHarness.NONE;
    List<Path> paths = List.of();
    List<String> selection = List.of();
    Map<String, String> parameters = Map.of();
    String originOfParameters = "-D";
    Map<String, String> properties = Map.of();
    Map<String, Given> fallbacks = Map.of();
    Map<String, String> environment = System.getenv();

    @Nullable
    String memory;

    @Nullable
    Integer threads;

    Path tempDirectory = Path.of(System.getProperty("java.io.tmpdir"));

    @Nullable
    Limits limits;

    @Nullable
    Path report;

    Path stateDirectory = Path.of(STATE_FOLDER);

    /** The name given to {@code --env}. */
    @Nullable
    String env;

    Unfinished unfinished = Unfinished.DECIDE;
    final List<RunListener> listeners = new ArrayList<>();
    boolean keepsHistory;
    int jobsInProcess = 1;
    boolean connect;
    Libraries libraries = Libraries.NONE;
    ClassLoader classLoader = Request.class.getClassLoader();
    Function<String, Credentials> servers = id -> {
        throw new Mistake(
                "server=\"" + id
                        + "\" names an entry in Maven's settings.xml, which only Maven reads. Run it with Maven, or set user and password.");
    };

    /** What a run does about an earlier one that failed or was killed. */
    public enum Unfinished {
        /** Finishes it first, if rows would otherwise be lost or doubled. */
        DECIDE,
        RESUME,
        RESTART
    }

    /** A value for a parameter. {@code origin} ends the sentence "It comes from". */
    public record Given(String text, String origin) {}

    /** Relative paths, here and in packages, start at {@code baseDirectory}. */
    public Request(Path baseDirectory) {
        this.baseDirectory = baseDirectory.toAbsolutePath();
        folder = new ProjectFolder(this.baseDirectory);
    }

    /** A copy that runs under a harness, with these files. */
    public Request with(BindingHarness other, ProjectFolder files) {
        Request copy = new Request(baseDirectory);
        copy.harness = other;
        copy.folder = files;
        copy.limits = limits;
        return copy.paths(paths)
                .select(selection)
                .env(env)
                .parameters(parameters, originOfParameters)
                .properties(properties)
                .fallbacks(fallbacks)
                .environment(environment)
                .memory(memory)
                .threads(threads)
                .tempDirectory(tempDirectory)
                .jobsInProcess(jobsInProcess)
                .classLoader(classLoader)
                .libraries(libraries)
                .servers(servers);
    }

    /** Packages, or folders of them. By default, {@value #PACKAGE_FOLDER}. */
    public Request paths(List<Path> packagesOrFolders) {
        paths = List.copyOf(packagesOrFolders);
        return this;
    }

    /** Chooses among the packages by name. */
    public Request select(List<String> names) {
        selection = names.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        return this;
    }

    /** Values for parameters. A name that no package declares is an error. */
    public Request parameters(Map<String, String> values) {
        return parameters(values, "-D");
    }

    /** The same, with the words for where they come from. */
    public Request parameters(Map<String, String> values, String origin) {
        parameters = Map.copyOf(values);
        originOfParameters = origin;
        return this;
    }

    /** Values that win over {@link #parameters}, but may be meant for something else: only a near miss is warned of. */
    public Request properties(Map<String, String> values) {
        properties = Map.copyOf(values);
        return this;
    }

    /** Values that win only over a parameter's default, such as a POM's properties. Most are meant for something else. */
    public Request fallbacks(Map<String, Given> values) {
        fallbacks = Map.copyOf(values);
        return this;
    }

    /** Whether -D gives it a value. */
    public boolean isDefined(String parameter) {
        return properties.containsKey(parameter)
                || (originOfParameters.equals("-D") && parameters.containsKey(parameter));
    }

    boolean hasValueOf(String parameter) {
        return properties.containsKey(parameter)
                || parameters.containsKey(parameter)
                || fallbacks.containsKey(parameter);
    }

    @Nullable
    Given valueOf(String parameter) {
        String defined = properties.get(parameter);
        String set = parameters.get(parameter);
        if (defined != null) {
            return new Given(defined, "-D");
        }
        if (set != null) {
            return new Given(set, originOfParameters);
        }
        Given fallback = fallbacks.get(parameter);
        // Maven leaves a property that it does not know as it is written.
        if (fallback != null && fallback.text.matches("(?s).*\\$\\{[\\w.-]+}.*")) {
            throw new Mistake("its value from " + fallback.origin
                    + " has a ${...} that Maven could not fill in. Set that property or environment variable, or pass -D"
                    + parameter + "=....");
        }
        return fallback;
    }

    /** What {@code ${env.NAME}} reads. By default, the process's environment. */
    public Request environment(Map<String, String> variables) {
        environment = Map.copyOf(variables);
        return this;
    }

    /** The memory budget, such as {@code 256m}. By default, half of the free heap. */
    public Request memory(@Nullable String size) {
        memory = size;
        return this;
    }

    /** By default, one for each processor. */
    public Request threads(@Nullable Integer count) {
        threads = count;
        return this;
    }

    public Request tempDirectory(@Nullable Path folder) {
        tempDirectory = folder == null ? tempDirectory : folder;
        return this;
    }

    /** The folder for the report. By default a run writes none, and a graph goes to {@value #REPORT_FOLDER}. */
    public Request report(@Nullable Path reportFolder) {
        report = reportFolder;
        return this;
    }

    /** Where state is kept that is not in a database. By default, {@value #STATE_FOLDER}. */
    public Request stateDirectory(@Nullable Path folder) {
        stateDirectory = folder == null ? Path.of(STATE_FOLDER) : folder;
        return this;
    }

    /** An environment, such as {@code prod}, which has parameters and state of its own. */
    public Request env(@Nullable String name) {
        env = name;
        return this;
    }

    /** Adds one who hears of the events of a run. Tests and previews have none. */
    public Request listener(RunListener listener) {
        listeners.add(listener);
        return this;
    }

    /** Has a run noted in the state folder, and its report plot those before it. By default it is not. */
    public Request keepHistory() {
        keepsHistory = true;
        return this;
    }

    /** Runs are of one job if they ask for the same packages, however their paths are spelt. */
    RunHistory history() {
        Set<String> job = new TreeSet<>(selection);
        Path base = baseDirectory.normalize();
        for (Path given : paths.isEmpty() ? List.of(Path.of(PACKAGE_FOLDER)) : paths) {
            Path path = base.resolve(given).normalize();
            job.add((path.startsWith(base) ? base.relativize(path) : path)
                    .toString()
                    .replace('\\', '/'));
        }
        return new RunHistory(new StateFolder(baseDirectory, stateDirectory, env), job.toString());
    }

    public Request unfinished(Unfinished choice) {
        unfinished = choice;
        return this;
    }

    /** The name of the {@link dev.tributary.binding.Backend} that runs data flows. By default, {@value #EMBEDDED}. */
    public Request engine(@Nullable String name) {
        engine = name == null ? EMBEDDED : name;
        return this;
    }

    /** Sets memory, threads and the size of batches exactly, with no lower bounds. */
    public Request limits(Limits exact) {
        limits = exact;
        return this;
    }

    /** How many requests may share this process's heap at once. */
    public Request jobsInProcess(int count) {
        jobsInProcess = count;
        return this;
    }

    /** Lets validation test each connection, and compare declared columns with the real ones. */
    public Request connect(boolean allowed) {
        connect = allowed;
        return this;
    }

    /** Where extensions and drivers are found. */
    public Request classLoader(ClassLoader loader) {
        classLoader = loader;
        return this;
    }

    /** Gives the credentials for a connection's {@code server}, or throws a {@link Mistake}. */
    public Request servers(Function<String, Credentials> lookup) {
        servers = lookup;
        return this;
    }

    /** Adds a connector or a driver to the class loader once a package needs it. By default, nothing can be added. */
    public Request libraries(Libraries source) {
        libraries = source;
        return this;
    }

    public Path baseDirectory() {
        return baseDirectory;
    }

    public ProjectFolder folder() {
        return folder;
    }

    public List<Path> paths() {
        return paths;
    }

    public Map<String, String> parameters() {
        return parameters;
    }

    public Map<String, String> properties() {
        return properties;
    }

    public Map<String, Given> fallbacks() {
        return fallbacks;
    }

    public Map<String, String> environment() {
        return environment;
    }
}
