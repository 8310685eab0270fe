package dev.tributary.binding.script;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.script.RowError;
import dev.tributary.script.ScriptContext;
import dev.tributary.spec.Expanded;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import org.jspecify.annotations.Nullable;

/** Makes and calls the user's script, answers its questions, and turns what it throws into a message. */
public class ScriptHost implements ScriptContext {
    private final ScriptOptions options;
    private final Binder binder;
    private @Nullable Object instance;

    public interface Call {
        void run() throws Exception;
    }

    public ScriptHost(ScriptOptions options, Binder binder) {
        this.options = options;
        this.binder = binder;
    }

    public final <T> T make(Class<T> kind) {
        call(() -> instance =
                options.constructor(kind, binder.environment().classLoader()).newInstance());
        return kind.cast(Objects.requireNonNull(instance));
    }

    /** Libraries look for the project's resources through the thread's class loader. */
    public final void call(Call call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(binder.environment().classLoader());
        try {
            call.run();
        } catch (RunFailure failure) {
            throw failure;
        } catch (Exception | LinkageError | AssertionError | StackOverflowError | ServiceConfigurationError thrown) {
            if (thrown instanceof InterruptedException) {
                thread.interrupt();
            }
            throw failure(thrown, "");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** {@code when} is empty, or reads like " on row 3". */
    public final RunFailure failure(Throwable thrown, String when) {
        boolean wraps = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        Throwable cause = wraps && thrown.getCause() != null ? thrown.getCause() : thrown;
        String name = options.className().strip();
        if (cause instanceof Mistake || cause instanceof RowError) {
            return RunFailure.other(name + " failed" + when + ": " + cause.getMessage());
        }
        String place = Arrays.stream(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(name))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return RunFailure.other(name + " failed" + when + place + ": " + cause
                + (cause.getCause() == null ? "" : ", caused by " + cause.getCause()));
    }

    /** Closes the script if it asks for that, once. */
    public final void closeScript() {
        if (instance instanceof AutoCloseable open) {
            instance = null;
            call(open::close);
        }
    }

    /** For when the run has failed already, and that failure is the one to report. */
    public final void abandonScript() {
        try {
            closeScript();
        } catch (RunFailure failure) {
            binder.environment().session().log().warning(binder.label() + ": " + failure.reason());
        }
    }

    @Override
    public final String argument(String name) {
        return options.arguments().stream()
                .filter(argument -> argument.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Mistake(
                        "there is no argument \"" + name + "\". Add <argument name=\"" + name + "\" value=\"...\"/>."))
                .value()
                .text();
    }

    @Override
    public @Nullable Object get(String name) {
        return binder.scope().variable(name).value();
    }

    @Override
    public final Path resolve(String path) {
        return binder.resolve(FilePath.parse(Expanded.of(path)));
    }

    @Override
    public final void log(String message) {
        binder.environment().session().log().info("  " + binder.label() + ": " + message);
    }
}
