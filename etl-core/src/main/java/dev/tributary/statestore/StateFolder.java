package dev.tributary.statestore;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One environment's part of the state folder, with a folder for each package. */
public final class StateFolder {
    public static final String USUAL = ".etl";

    /** No environment's name begins like this. */
    private static final String NO_ENVIRONMENT = "_default";

    private final Path base;
    private final Path root;
    private final @Nullable String env;

    /** {@code root} may be relative to {@code base}. */
    public StateFolder(Path base, Path root, @Nullable String env) {
        this.base = base;
        this.root = root;
        this.env = env;
    }

    /** As it was given, if it was. */
    public @Nullable String env() {
        return env;
    }

    /** The environment, as keys have it. */
    public String environment() {
        return env == null ? NO_ENVIRONMENT : StateNames.keyField(env);
    }

    /** {@code packageName} is as {@link StateNames#packageOf} gives it. The engine's own entries have names that begin with a dot. */
    public StateStore.Key key(String packageName, String name) {
        return new StateStore.Key(environment(), StateNames.keyField(packageName), StateNames.keyField(name));
    }

    /** The environment's folder, which may not exist. */
    public Path path() {
        return base.resolve(shown());
    }

    /** The same, as a message has it. */
    public Path shown() {
        return root.resolve(environment());
    }

    /** A package's folder, which may not exist. */
    public Path pathOf(String packageName) {
        return path().resolve(StateNames.fileName(StateNames.keyField(packageName)));
    }

    /** A folder that the user has chosen may hold files of theirs, which git must go on seeing. */
    private boolean isOursAlone() {
        return root.endsWith(USUAL);
    }

    /** Makes the environment's folder, which git is told to ignore, and returns it. */
    public Path create() {
        try {
            if (!Files.isDirectory(path())) {
                Files.createDirectories(path());
            }
            Path ignore = (isOursAlone() ? base.resolve(root) : path()).resolve(".gitignore");
            if (!Files.exists(ignore) || Files.size(ignore) == 0) {
                Files.writeString(ignore, "*\n");
            }
            return path();
        } catch (IOException failure) {
            throw RunFailure.cannot("write to the state folder " + root, failure)
                    .followedBy(" Choose another with --state, or in Maven with -Detl.stateDirectory.");
        }
    }

    /** What to type to change a package's state, in quotes. */
    String command(String packageName, String option, String value) {
        return "\"etl state " + (env == null ? "" : "--env " + env + " ")
                + (root.endsWith(USUAL) ? "" : "--state " + forShell(root.toString()) + " ")
                + forShell(packageName) + " " + option + " " + forShell(value) + "\"";
    }

    private static String forShell(String word) {
        return word.matches("[\\w./:@=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
