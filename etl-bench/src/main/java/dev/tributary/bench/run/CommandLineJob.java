package dev.tributary.bench.run;

import dev.tributary.bench.Rules;
import dev.tributary.bench.peer.Java;
import dev.tributary.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times a package through {@code java -jar etl.jar run}. */
record CommandLineJob(Layout layout, Path jar, Path data) {
    Cost time(Workload workload, RunFolder out) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Java.executable());
        command.addAll(workload.javaOptions());
        command.addAll(List.of("-jar", workload.setting().ownJar().orElse(jar).toString(), "run"));
        command.add(layout.packageOf(workload).toString());
        if (Scripts.areUsedBy(Files.readString(layout.packageOf(workload)))) {
            command.addAll(List.of("--classpath", layout.scriptClasses().toString()));
        }
        command.addAll(List.of("-Ddata=" + data, "-Dout=" + out.path()));
        command.addAll(List.of("--threads", Integer.toString(Rules.THREADS)));
        return out.time(new ProcessBuilder(command));
    }
}
