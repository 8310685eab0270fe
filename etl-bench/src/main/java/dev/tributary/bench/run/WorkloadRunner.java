package dev.tributary.bench.run;

import dev.tributary.bench.data.DataFolder;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.verify.Outputs;
import dev.tributary.bench.workload.Fixture;
import dev.tributary.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Times the sides of a workload in turn, round after round, so that a slow spell of the machine touches them all. The
 * last round's outputs are verified and deleted, or left to be looked at if they are wrong.
 */
public final class WorkloadRunner {
    private final Layout layout;
    private final DataFolder data;
    private final Set<Side> sides;
    private final int rounds;
    private final CommandLineJob commandLine;
    private final MavenJob maven;

    public WorkloadRunner(Layout layout, Path jar, DataFolder data, Set<Side> sides, int rounds) {
        this.layout = layout;
        this.data = data;
        this.sides = sides;
        this.rounds = rounds;
        commandLine = new CommandLineJob(layout, jar, data.path());
        maven = new MavenJob(layout, data.path());
    }

    public Result measure(Workload workload) throws IOException {
        for (Input input : workload.inputs()) {
            data.provide(input);
        }
        try (Fixture fixture = workload.open(data.path())) {
            return measure(
                    workload, RunFolders.under(layout.target().resolve("runs").resolve(workload.name()), fixture));
        }
    }

    private Result measure(Workload workload, RunFolders folders) throws IOException {
        if (sides.contains(Side.MAVEN)) {
            maven.prepare(workload, folders.maven());
        }
        Timings timings = new Timings();
        for (int round = 1; round <= rounds; round++) {
            runRound(workload, folders, timings);
            System.out.printf("%s, round %d: %s%n", workload.name(), round, timings.describeLastRound());
        }
        boolean verified = verify(workload, folders);
        for (RunFolder folder : List.of(folders.cli(), folders.baseline(), folders.maven(), folders.peer())) {
            folder.delete();
        }
        return new Result(timings, verified);
    }

    private void runRound(Workload workload, RunFolders folders, Timings timings) throws IOException {
        if (sides.contains(Side.CLI)) {
            timings.cli().add(commandLine.time(workload, folders.cli()));
        }
        if (sides.contains(Side.PEER)) {
            List<String> command =
                    workload.peer().command(data.path(), folders.peer().path());
            timings.peer().add(folders.peer().time(new ProcessBuilder(command)));
        }
        Optional<Workload> baseline = workload.baseline();
        if (sides.contains(Side.CLI) && baseline.isPresent()) {
            timings.baseline().add(commandLine.time(baseline.get(), folders.baseline()));
            Outputs.requireSameBytes(folders.cli().path(), folders.baseline().path());
        }
        if (sides.contains(Side.MAVEN)) {
            timings.maven().add(maven.time(workload, folders.maven()));
        }
    }

    /** Returns whether there was anything to compare. */
    private boolean verify(Workload workload, RunFolders folders) throws IOException {
        if (!sides.contains(Side.PEER) || sides.size() == 1) {
            return false;
        }
        if (sides.contains(Side.CLI)) {
            workload.verify(folders.cli().path(), folders.peer().path());
        }
        if (sides.contains(Side.MAVEN)) {
            workload.verify(folders.maven().path(), folders.peer().path());
        }
        return true;
    }

    private record RunFolders(RunFolder cli, RunFolder baseline, RunFolder maven, RunFolder peer) {
        static RunFolders under(Path root, Fixture fixture) {
            return new RunFolders(
                    new RunFolder(root.resolve("cli"), fixture),
                    new RunFolder(root.resolve("baseline"), fixture),
                    new RunFolder(root.resolve("maven"), fixture),
                    new RunFolder(root.resolve("peer"), fixture));
        }
    }
}
