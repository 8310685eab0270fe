package dev.tributary.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.CoarseGrainedExecutorBackend;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster manager that starts two of Spark's executors as processes on loopback. A standalone master and its workers
 * would do the same, but each of them serves a web page. The executors have only Spark's jars, as on any cluster.
 */
public final class TwoExecutors implements ExternalClusterManager {
    public static final String MASTER = "pair://127.0.0.1";

    /** The class path of an executor. */
    static final String CLASS_PATH = "spark.pair.classPath";

    @Override
    public boolean canCreate(String master) {
        return master.equals(MASTER);
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext context, String master) {
        return new TaskSchedulerImpl(context);
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
        ((TaskSchedulerImpl) scheduler).initialize(backend);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler scheduler) {
        List<Process> executors = new ArrayList<>();
        return new CoarseGrainedSchedulerBackend(
                (TaskSchedulerImpl) scheduler, context.env().rpcEnv()) {
            @Override
            public void start() {
                super.start();
                executors.add(launch(context, "1"));
                executors.add(launch(context, "2"));
            }

            @Override
            public boolean sufficientResourcesRegistered() {
                return totalRegisteredExecutors().get() == 2;
            }

            @Override
            public void stop() {
                super.stop();
                executors.forEach(
                        executor -> executor.destroyForcibly().onExit().join());
            }
        };
    }

    private static Process launch(SparkContext context, String id) {
        try {
            Path home = Files.createDirectories(Path.of("executor-" + id).toAbsolutePath());
            ProcessBuilder executor = Jvm.of(
                    "-Xmx600m",
                    "-Djava.io.tmpdir=" + home,
                    "-cp",
                    context.conf().get(CLASS_PATH),
                    CoarseGrainedExecutorBackend.class.getName(),
                    "--driver-url",
                    "spark://CoarseGrainedScheduler@127.0.0.1:" + context.conf().get("spark.driver.port"),
                    "--executor-id",
                    id,
                    "--bind-address",
                    "127.0.0.1",
                    "--hostname",
                    "127.0.0.1",
                    "--cores",
                    "1",
                    "--app-id",
                    "pair");
            executor.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
            return executor.directory(home.toFile())
                    .redirectOutput(home.resolve("log").toFile())
                    .start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
