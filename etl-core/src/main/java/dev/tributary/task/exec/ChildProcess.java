package dev.tributary.task.exec;

import dev.tributary.binding.BindingHarness.Exit;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.TaskThread;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs a program to its end. Cancelling the task kills it, with everything that it started. */
final class ChildProcess {
    private static final int LONGEST_OUTPUT = 1 << 20;
    private static final long LOOK_EVERY_MILLIS = 10;

    /** How long a killed program may take to go, as one that waits for a disk does. */
    private static final Duration DYING = Duration.ofSeconds(10);

    private final StringBuilder output = new StringBuilder();
    private String lastLine = "";

    private ChildProcess() {}

    /** Its output goes to the log, or with {@code keepsOutput} only its errors do. */
    static Exit run(ProcessBuilder builder, Log log, boolean keepsOutput) {
        ChildProcess child = new ChildProcess();
        Process process;
        try {
            process = builder.redirectErrorStream(!keepsOutput).start();
            process.getOutputStream().close();
        } catch (IOException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            throw RunFailure.other("cannot start " + builder.command().get(0) + " in " + builder.directory() + ": "
                    + cause.getMessage() + ". Check both, and give each argument an <arg> of its own.");
        }
        Consumer<String> logging = line -> {
            child.lastLine = line.isBlank() ? child.lastLine : line;
            log.info("  " + line);
        };
        try (InputStream out = process.getInputStream();
                InputStream err = process.getErrorStream()) {
            OutputLines output = new OutputLines(out, keepsOutput ? child::keep : logging);
            OutputLines errors = new OutputLines(err, logging);
            try {
                int status = follow(process, output, errors);
                return new Exit(
                        status,
                        child.output(),
                        child.lastLine.isEmpty() ? "" : ", after " + Wording.quoted(child.lastLine));
            } finally {
                if (process.isAlive()) {
                    kill(process);
                }
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("read the output of " + builder.command().get(0), failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        }
    }

    private static int follow(Process process, OutputLines output, OutputLines errors)
            throws IOException, InterruptedException {
        boolean isTalking = false;
        while (!process.waitFor(isTalking ? 0 : LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)) {
            TaskThread.stopIfCancelled();
            isTalking = output.readWhatHasCome();
            isTalking |= errors.readWhatHasCome();
        }
        output.readTheRest();
        errors.readTheRest();
        return process.exitValue();
    }

    /** Returns once they have gone, so that none still writes when the next task starts. */
    private static void kill(Process process) {
        List<ProcessHandle> started = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        started.forEach(ProcessHandle::destroyForcibly);
        long deadline = System.nanoTime() + DYING.toNanos();
        while (started.stream().anyMatch(ChildProcess::runs) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
    }

    /** An orphan counts as alive until it is reaped, which a container may never do. It has no program by then. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private String output() {
        if (output.length() > LONGEST_OUTPUT) {
            throw RunFailure.other(
                    "its output is over the limit of a million characters for a variable. Have it write a file.");
        }
        return output.substring(0, Math.max(0, output.length() - 1));
    }

    private void keep(String line) {
        if (output.length() <= LONGEST_OUTPUT) {
            output.append(line).append('\n');
        }
    }
}
