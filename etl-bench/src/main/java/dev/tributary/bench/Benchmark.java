package dev.tributary.bench;

import dev.tributary.bench.data.DataFolder;
import dev.tributary.bench.data.Scale;
import dev.tributary.bench.report.ResultTable;
import dev.tributary.bench.run.Layout;
import dev.tributary.bench.run.Side;
import dev.tributary.bench.run.WorkloadRunner;
import dev.tributary.bench.workload.Workload;
import dev.tributary.bench.workload.Workloads;
import java.io.IOException;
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

    @Option(names = "--workloads", split = ",", description = "Names of workloads, or all.")
    List<String> workloads = List.of("all");

    @Option(names = "--rounds", description = "Runs of each side, of which the median is reported.")
    int rounds = 3;

    @Option(names = "--scale", description = "Size of the data: 1 is 5,000,000 orders.")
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
        if (rounds < 1) {
            throw new BenchmarkException("--rounds must be 1 or more, not " + rounds + ".");
        }
        DataFolder folder = new DataFolder(data, new Scale(scale));
        if (sides.contains(Side.CLI) && !Files.isRegularFile(jar)) {
            throw new BenchmarkException(jar + " is missing. Build it with \"mvn install\", or set --jar.");
        }
        WorkloadRunner runner = new WorkloadRunner(layout, jar.toAbsolutePath(), folder, sides, rounds);
        ResultTable table = new ResultTable(scale, rounds);
        int status = CommandLine.ExitCode.OK;
        for (Workload workload : selected) {
            Optional<String> obstacle = workload.obstacle();
            if (obstacle.isPresent()) {
                System.out.println(workload.name() + " is skipped: " + obstacle.get());
                table.addUnmeasured(workload, "skipped");
                continue;
            }
            try {
                table.add(workload, runner.measure(workload));
            } catch (BenchmarkException failure) {
                // The other workloads' figures are still worth having.
                System.err.println(workload.name() + " failed: " + failure.getMessage());
                table.addUnmeasured(workload, "**failed**");
                status = CommandLine.ExitCode.SOFTWARE;
            }
        }
        String markdown = table.toMarkdown();
        Files.writeString(layout.target().resolve("results.md"), markdown);
        System.out.print("\n" + markdown);
        return status;
    }
}
