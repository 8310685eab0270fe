package dev.tributary.spark.cluster;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.collection.immutable.Seq;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** A Spark job whose results can be taken as they come. Closing it cancels what is left. */
public final class SparkJob<R> implements AutoCloseable {
    private final List<CompletableFuture<R>> results;
    private final SimpleFutureAction<BoxedUnit> action;

    /** What a task makes of its partition. */
    public interface Reader<T, R> extends Function<Iterator<T>, R>, Serializable {}

    <T> SparkJob(JavaRDD<T> rdd, List<Integer> partitions, Reader<T, R> reader) {
        results =
                partitions.stream().map(partition -> new CompletableFuture<R>()).toList();
        Seq<Object> wanted =
                CollectionConverters.asScala(List.<Object>copyOf(partitions)).toSeq();
        action =
                rdd.context().submitJob(rdd.rdd(), new Reading<>(reader), wanted, this::complete, () -> BoxedUnit.UNIT);
        action.onComplete(
                outcome -> {
                    if (outcome.isFailure()) {
                        results.forEach(result ->
                                result.completeExceptionally(outcome.failed().get()));
                    }
                    return BoxedUnit.UNIT;
                },
                ExecutionContext.fromExecutor(Runnable::run));
    }

    private BoxedUnit complete(Object index, R result) {
        results.get((Integer) index).complete(result);
        return BoxedUnit.UNIT;
    }

    private record Reading<T, R>(Reader<T, R> reader)
            implements Function1<scala.collection.Iterator<T>, R>, Serializable {
        @Override
        public R apply(scala.collection.Iterator<T> elements) {
            return reader.apply(CollectionConverters.asJava(elements));
        }
    }

    /** The result for one of the partitions, by its place among them. Interrupting the thread cancels the wait. */
    public R await(int index) {
        try {
            return results.get(index).get();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        } catch (ExecutionException failed) {
            throw explain(requireNonNull(failed.getCause()));
        }
    }

    public List<R> awaitAll() {
        return IntStream.range(0, results.size()).mapToObj(this::await).toList();
    }

    private static RuntimeException explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StepFailure own) {
                return own;
            }
            if (cause instanceof OutOfMemoryError) {
                return RunFailure.other(
                        "a task ran out of heap. Raise spark.executor.memory, or -Xmx in local mode, or lower "
                                + Settings.PART_BYTES + ".");
            }
            if (cause instanceof RuntimeException bug) {
                return bug;
            }
        }
        return RunFailure.other("Spark gave up: " + firstLine(failure) + " See the logs of its executors.");
    }

    static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    boolean isDone() {
        return action.isCompleted();
    }

    @Override
    public void close() {
        if (!isDone()) {
            action.cancel();
        }
    }
}
