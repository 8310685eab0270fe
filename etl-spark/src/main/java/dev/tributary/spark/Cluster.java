package dev.tributary.spark;

import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/** One data flow's use of Spark, which is started only if the flow comes to need it. Closing frees what the flow stored. */
final class Cluster implements AutoCloseable {
    /** Below this, a task's start costs more than sharing the work saves. */
    private static final long SMALLEST_PART = 4 << 20;

    private static final long LARGEST_PIECE = 32 << 20;

    private static final Duration BETWEEN_LINES = Duration.ofMinutes(1);

    private final Supplier<JavaSparkContext> spark;
    private final Settings settings;
    private final Session session;
    private final List<Job<?>> jobs = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();
    private long lastShown = System.nanoTime();

    Cluster(Supplier<JavaSparkContext> spark, Settings settings, Session session) {
        this.spark = spark;
        this.settings = settings;
        this.session = session;
    }

    Settings settings() {
        return settings;
    }

    TaskLimits limits() {
        return Budgets.ofTasks(session.limits(), new Master(spark.get().master()).localSlots());
    }

    /** As far as the driver can tell. */
    long budgetOfATask() {
        SparkConf conf = spark.get().getConf();
        long heap = spark.get().isLocal()
                ? Runtime.getRuntime().maxMemory()
                : conf.getSizeAsMb("spark.executor.memory", "1g") << 20;
        return limits().budgetIn(heap, conf);
    }

    /** So that every core has a part, and all parts are about alike. */
    long bytesOfEachPart(long total) {
        long cores = spark.get().defaultParallelism();
        long rounds = total / cores / settings.partBytes() + 1;
        return Math.max(Math.min(SMALLEST_PART, settings.partBytes()), total / (cores * rounds) + 1);
    }

    int partsFor(long total) {
        return Math.toIntExact(total / bytesOfEachPart(total) + 1);
    }

    /** The most to move to or from the driver at once. */
    long pieceBytes() {
        return Math.min(LARGEST_PIECE, settings.partBytes());
    }

    /** A partition for each. */
    <T> JavaRDD<T> each(List<T> elements) {
        return spark.get().parallelize(elements, elements.size());
    }

    JavaRDD<Block> noBlocks(int partitions) {
        return partitions == 0 ? spark.get().emptyRDD() : spark.get().parallelize(List.of(), partitions);
    }

    /** On disk, where the system's cache holds it if there is room, and the heap is left to the operators. */
    <T> JavaRDD<T> keep(JavaRDD<T> rdd) {
        releases.add(() -> rdd.unpersist(false));
        return rdd.persist(StorageLevel.DISK_ONLY());
    }

    Broadcast<List<Block>> share(List<Block> blocks) {
        Broadcast<List<Block>> shared = spark.get().broadcast(blocks);
        releases.add(() -> shared.destroy(false));
        return shared;
    }

    /** A partition with the blocks of each. */
    JavaRDD<Block> broadcast(List<Broadcast<List<Block>>> shared) {
        return each(shared).flatMap(blocks -> blocks.value().iterator());
    }

    <T, R> Job<R> start(JavaRDD<T> rdd, Job.Reader<T, R> reader) {
        return start(rdd, IntStream.range(0, rdd.getNumPartitions()).boxed().toList(), reader);
    }

    <T, R> Job<R> start(JavaRDD<T> rdd, int partition, Job.Reader<T, R> reader) {
        return start(rdd, List.of(partition), reader);
    }

    <T, R> Job<R> start(JavaRDD<T> rdd, List<Integer> partitions, Job.Reader<T, R> reader) {
        // An interrupt is what stops the engine's driver, and a query that it is waiting for.
        spark.get().setInterruptOnCancel(true);
        Job<R> job = new Job<>(rdd, partitions, reader);
        jobs.removeIf(Job::isDone);
        jobs.add(job);
        return job;
    }

    /** The only element of each partition. */
    <T> List<T> collect(JavaRDD<T> rdd) {
        try (Job<T> job = start(rdd, Iterator::next)) {
            return IntStream.range(0, rdd.getNumPartitions())
                    .mapToObj(job::await)
                    .toList();
        }
    }

    /** On a status line, or else by a line now and then. */
    void show(String stage, int done, int tasks) {
        String line = "  " + stage + ": " + done + " of " + Wording.count(tasks, "task") + " done";
        if (!session.log().status(line) && System.nanoTime() - lastShown > BETWEEN_LINES.toNanos()) {
            lastShown = System.nanoTime();
            session.log().info(line);
        }
    }

    @Override
    public void close() {
        session.log().status("");
        jobs.forEach(Job::cancel);
        // Ctrl-C stops Spark from a hook of its own, and that frees everything.
        if (!releases.isEmpty() && !spark.get().sc().isStopped()) {
            boolean interrupted = Thread.interrupted();
            releases.forEach(Runnable::run);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
