package dev.tributary.bench.run;

import dev.tributary.bench.Folders;
import dev.tributary.bench.data.DataFolder;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.Inputs;
import dev.tributary.bench.verify.Outputs;
import dev.tributary.bench.workload.Fixture;
import dev.tributary.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Times the sides of a workload in turn, round after round, so that a slow spell of the machine touches them all. The
 * last round's outputs are verified and deleted, or left to be looked at if they are wrong.
 */
public final class WorkloadRunner {
    private final Layout layout;
    private final Plan plan;
    private final DataFolder data;
    private final CommandLineJob commandLine;
    private final MavenJob maven;

    public WorkloadRunner(Layout layout, Plan plan, DataFolder data) {
        this.layout = layout;
        this.plan = plan;
        this.data = data;
        commandLine = new CommandLineJob(layout, plan.jar(), data.path());
        maven = new MavenJob(layout, data.path());
    }

    public Result measure(Workload workload) throws IOException {
        String packageText = Files.readString(layout.packageOf(workload));
        List<Path> files = new ArrayList<>();
        for (List<Input> inputs :
                List.of(Inputs.mentionedIn(packageText), workload.peer().inputs())) {
            for (Input input : inputs) {
                files.add(data.provide(input));
            }
        }
        if (plan.rounds() == 0) {
            return new Result();
        }
        // Or else the side that goes first would read them from the disk for the others.
        for (Path file : files) {
            Folders.readThrough(file);
        }
        if (Scripts.areUsedBy(packageText)) {
            Scripts.compile(layout, plan.jar());
        }
        try (Fixture fixture = workload.setting().open(data.path())) {
            return measure(
                    workload, RunFolders.under(layout.target().resolve("runs").resolve(workload.name()), fixture));
        }
    }

    private Result measure(Workload workload, RunFolders folders) throws IOException {
        if (runs(Side.MAVEN)) {
            maven.prepare(workload, folders.maven());
        }
        Result result = new Result();
        for (int round = 1; round <= plan.rounds(); round++) {
            runRound(workload, folders, result);
            System.out.printf("%s, round %d: %s%n", workload.name(), round, result.describeLastRound());
        }
        if (plan.compares()) {
            verify(workload, folders);
        }
        for (RunFolder folder : List.of(folders.cli(), folders.baseline(), folders.maven(), folders.peer())) {
            folder.delete();
        }
        return result;
    }

    private void runRound(Workload workload, RunFolders folders, Result result) throws IOException {
        if (runs(Side.CLI)) {
            result.cli().add(commandLine.time(workload, folders.cli()));
        }
        if (runs(Side.PEER)) {
            List<String> command =
                    workload.peer().command(data.path(), folders.peer().path());
            result.peer().add(folders.peer().time(new ProcessBuilder(command)));
        }
        Optional<Workload> baseline = workload.baseline();
        if (runs(Side.CLI) && plan.verify() && baseline.isPresent()) {
            result.baseline().add(commandLine.time(baseline.get(), folders.baseline()));
            Outputs.requireSameBytes(folders.cli().path(), folders.baseline().path());
        }
        if (runs(Side.MAVEN)) {
            result.maven().add(maven.time(workload, folders.maven()));
        }
    }

    private void verify(Workload workload, RunFolders folders) throws IOException {
        if (runs(Side.CLI)) {
            workload.check().verify(folders.cli().path(), folders.peer().path());
        }
        if (runs(Side.MAVEN)) {
            workload.check().verify(folders.maven().path(), folders.peer().path());
        }
    }

    private boolean runs(Side side) {
        return plan.sides().contains(side);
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
