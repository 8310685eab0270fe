package dev.tributary.script;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a script can ask of its package. */
public interface ScriptContext {
    /** The value of one of the element's {@code <argument>} children. A missing one stops the run. */
    String argument(String name);

    /** The value of a parameter or variable, in a class that {@link Row#get} gives. */
    @Nullable
    Object get(String name);

    /** A relative path starts at the base folder. */
    Path resolve(String path);

    /** Writes a line to the run's log, with secrets hidden. */
    void log(String message);
}
