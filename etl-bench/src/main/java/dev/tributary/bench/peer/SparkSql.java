package dev.tributary.bench.peer;

import dev.tributary.bench.Rules;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.Inputs;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Spark SQL in local mode on loopback, in a fresh JVM. {@code jars} is the folder that the {@code spark} profile fills. */
public record SparkSql(SqlScript script, Path jars) implements Peer {
    @Override
    public String name() {
        return "Spark SQL";
    }

    @Override
    public List<Input> inputs() {
        return Inputs.mentionedIn(script.text());
    }

    @Override
    public List<String> command(Path data, Path out) {
        List<String> command = new ArrayList<>(List.of(
                Java.executable(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-Dspark.master=local[" + Rules.THREADS + "]",
                "-Dspark.driver.host=127.0.0.1",
                "-Dspark.ui.enabled=false",
                // It is faster so, as our back end is.
                "-Dspark.shuffle.compress=false",
                "-Dspark.sql.shuffle.partitions=" + 4 * Rules.THREADS,
                "-cp",
                jars + File.separator + "*" + File.pathSeparator + Java.locationOf(SparkSqlMain.class),
                SparkSqlMain.class.getName()));
        script.timed(data)
                .forEach(statement ->
                        command.add(statement.replace("${out}", out.toString().replace("'", "''"))));
        return command;
    }
}
