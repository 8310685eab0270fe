package dev.tributary.bench;

import dev.tributary.bench.data.DataFolder;
import dev.tributary.bench.report.ResultTable;
import dev.tributary.bench.run.Layout;
import dev.tributary.bench.run.Plan;
import dev.tributary.bench.run.Side;
import dev.tributary.bench.run.Size;
import dev.tributary.bench.run.WorkloadRunner;
import dev.tributary.bench.workload.Workload;
import dev.tributary.bench.workload.Workloads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. */
@Command(name = "etl-bench", description = "Times Tributary against its peers.", showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    private final Layout layout = Layout.locate();

    @Option(names = "--workloads", split = ",", description = "Names of workloads, globs such as sort-*, or all.")
    List<String> workloads = List.of("all");

    @Option(
            names = "--rounds",
            description = "Runs of each side, of which the median is reported. With 0, the data is only generated.")
    int rounds = 3;

    @Option(names = "--sizes", split = ",", description = "Any of tiny (ten rows), usual, and large (ten times that).")
    Set<Size> sizes = EnumSet.of(Size.USUAL);

    @Option(names = "--large-heap", description = "The megabytes in which we run the large size.")
    int largeHeap = 256;

    @Option(names = "--no-verify", description = "Does not compare what the sides wrote.")
    boolean unverified;

    @Option(names = "--scale", description = "The usual size of the data: 1 is 5,000,000 orders.")
    double scale = 1;

    @Option(names = "--sides", split = ",", description = "What to time. Rows are compared only if the peer runs.")
    Set<Side> sides = EnumSet.allOf(Side.class);

    @Option(names = "--data", description = "Where generated files are kept between runs.")
    Path data = layout.target().resolve("data");

    @Option(names = "--jar", description = "The Tributary jar to time.")
    Path jar = layout.commandLineJar();

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof BenchmarkException)) {
                        throw failure;
                    }
                    System.err.println(failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        List<Workload> selected = Workloads.select(workloads);
        Plan plan = new Plan(jar.toAbsolutePath(), sides, rounds, !unverified);
        ResultTable table = new ResultTable(scale, plan);
        boolean failed = false;
        for (Workload workload : selected) {
            for (Size size : EnumSet.copyOf(sizes)) {
                // Spark refuses so small a heap.
                boolean isLimited =
                        size == Size.LARGE && workload.setting().ownJar().isEmpty();
                failed |= !measure(isLimited ? workload.within(largeHeap) : workload, size, plan, table);
            }
        }

        String markdown = table.toMarkdown();
        Files.writeString(layout.target().resolve("results.md"), markdown);
        System.out.print("\n" + markdown);
        return failed ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    /** Returns false if it failed. The other workloads' figures are then still worth having. */
    private boolean measure(Workload workload, Size size, Plan plan, ResultTable table) {
        DataFolder folder = new DataFolder(data, size.scale(scale));
        Optional<String> obstacle = workload.setting().obstacle(folder.scale());
        if (obstacle.isPresent()) {
            System.out.println(workload.name() + " is skipped: " + obstacle.get());
            table.addUnmeasured(workload, size, "skipped");
            return true;
        }
        try {
            table.add(
                    workload,
                    size,
                    new WorkloadRunner(
                                    layout,
                                    workload.setting().ownJar().isEmpty() ? plan : plan.without(Side.MAVEN),
                                    folder)
                            .measure(workload));
            return true;
        } catch (BenchmarkException | IOException | UncheckedIOException failure) {
            System.err.println(workload.name() + " failed: " + failure.getMessage());
            table.addUnmeasured(workload, size, "**failed**");
            return false;
        }
    }
}
