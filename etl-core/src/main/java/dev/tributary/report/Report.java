package dev.tributary.report;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.plan.Outline;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Transaction;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Collects the packages of a run, and writes {@code index.html} and {@code run.json}. */
public final class Report {
    public static final String PAGE = "index.html";

    private final Censor censor;
    private final List<Run.Task> packages = new ArrayList<>();

    public Report(Secrets secrets) {
        censor = new Censor(secrets);
    }

    public void add(String name, Outline outline) {
        packages.add(new TaskReader(censor).read(outline, name));
    }

    /** Replaces an earlier report in the folder, or else leaves that whole. */
    public void write(Path folder, String status, Instant started, Duration took, List<String> errors) {
        Run run = new Run(
                status,
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                took.toMillis(),
                errors.stream().map(censor::hide).toList(),
                packages);
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        RunJson.write(run, json);
        Layouts layouts = new Layouts(folder);
        byte[] page = new Page(run, layouts).toBytes();
        try (Transaction transaction = new Transaction()) {
            stage(transaction, folder.resolve(PAGE), page);
            stage(transaction, folder.resolve("run.json"), json.toByteArray());
            stage(transaction, folder.resolve(Layouts.FILE), layouts.toBytes());
            transaction.commit();
        }
    }

    private static void stage(Transaction transaction, Path file, byte[] bytes) {
        transaction
                .enlist(file, StagedFile.class, () -> StagedFile.open(file, file.toString(), StagedFile.Mode.REPLACE))
                .write(bytes, 0, bytes.length);
    }
}
