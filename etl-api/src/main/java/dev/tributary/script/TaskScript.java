package dev.tributary.script;

/**
 * The class of a {@code <script>} among a package's tasks. Each run of the task makes one instance with the public
 * constructor that takes nothing. An exception fails the task. A script that is {@link AutoCloseable} is closed after it.
 */
public interface TaskScript {
    void run(TaskContext context) throws Exception;
}
