package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.spill.RowBlock;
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
public final class Cluster implements AutoCloseable {
    /** Below this, a task's start costs more than sharing the work saves. */
    private static final long SMALLEST_PART = 4 << 20;

    private static final long LARGEST_PIECE = 32 << 20;

    private static final Duration BETWEEN_LINES = Duration.ofMinutes(1);

    private final Supplier<JavaSparkContext> spark;
    private final Settings settings;
    private final Session session;
    private final List<SparkJob<?>> jobs = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();
    private long lastShown = System.nanoTime();

    public Cluster(Supplier<JavaSparkContext> spark, Settings settings, Session session) {
        this.spark = spark;
        this.settings = settings;
        this.session = session;
    }

    public Settings settings() {
        return settings;
    }

    public TaskLimits limits() {
        return TaskLimits.ofTasks(session.limits(), new Master(spark.get().master()).localSlots());
    }

    /** As far as the driver can tell. */
    public long budgetOfATask() {
        SparkConf conf = spark.get().getConf();
        long heap = spark.get().isLocal()
                ? Runtime.getRuntime().maxMemory()
                : conf.getSizeAsMb("spark.executor.memory", "1g") << 20;
        return limits().budgetIn(heap, conf);
    }

    /** So that every core has a part, and all parts are about alike. */
    public long bytesOfEachPart(long total) {
        long cores = spark.get().defaultParallelism();
        long rounds = total / cores / settings.partBytes() + 1;
        return Math.max(Math.min(SMALLEST_PART, settings.partBytes()), total / (cores * rounds) + 1);
    }

    public int partsFor(long total) {
        return Math.toIntExact(total / bytesOfEachPart(total) + 1);
    }

    /** The most to move to or from the driver at once. */
    public long pieceBytes() {
        return Math.min(LARGEST_PIECE, settings.partBytes());
    }

    /** A partition for each. */
    public <T> JavaRDD<T> each(List<T> elements) {
        return spark.get().parallelize(elements, elements.size());
    }

    public JavaRDD<RowBlock> noBlocks(int partitions) {
        return partitions == 0 ? spark.get().emptyRDD() : spark.get().parallelize(List.of(), partitions);
    }

    /** On disk, where the system's cache holds it if there is room, and the heap is left to the operators. */
    public <T> JavaRDD<T> keep(JavaRDD<T> rdd) {
        releases.add(() -> rdd.unpersist(false));
        return rdd.persist(StorageLevel.DISK_ONLY());
    }

    public Broadcast<List<RowBlock>> share(List<RowBlock> blocks) {
        Broadcast<List<RowBlock>> shared = spark.get().broadcast(blocks);
        releases.add(() -> shared.destroy(false));
        return shared;
    }

    /** A partition with the blocks of each. */
    public JavaRDD<RowBlock> broadcast(List<Broadcast<List<RowBlock>>> shared) {
        return each(shared).flatMap(blocks -> blocks.value().iterator());
    }

    public <T, R> SparkJob<R> start(JavaRDD<T> rdd, SparkJob.Reader<T, R> reader) {
        return start(rdd, IntStream.range(0, rdd.getNumPartitions()).boxed().toList(), reader);
    }

    public <T, R> SparkJob<R> start(JavaRDD<T> rdd, List<Integer> partitions, SparkJob.Reader<T, R> reader) {
        // An interrupt is what stops the engine's driver, and a query that it is waiting for.
        spark.get().setInterruptOnCancel(true);
        SparkJob<R> job = new SparkJob<>(rdd, partitions, reader);
        jobs.removeIf(SparkJob::isDone);
        jobs.add(job);
        return job;
    }

    /** The only element of each partition. */
    public <T> List<T> collect(JavaRDD<T> rdd) {
        try (SparkJob<T> job = start(rdd, Iterator::next)) {
            return job.awaitAll();
        }
    }

    /** On a status line, or else by a line now and then. */
    public void show(String stage, int done, int tasks) {
        String line = "  " + stage + ": " + done + " of " + Wording.count(tasks, "task") + " done";
        if (!session.log().status(line) && System.nanoTime() - lastShown > BETWEEN_LINES.toNanos()) {
            lastShown = System.nanoTime();
            session.log().info(line);
        }
    }

    @Override
    public void close() {
        session.log().status("");
        jobs.forEach(SparkJob::close);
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
