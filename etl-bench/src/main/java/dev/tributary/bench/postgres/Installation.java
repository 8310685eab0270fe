package dev.tributary.bench.postgres;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of PostgreSQL's programs. */
public record Installation(Path bin) {
    /** The server that is on the path or, since Debian keeps it off the path, Debian's newest. */
    public static Optional<Installation> find() {
        Stream<Path> onPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(Path::of);
        Stream<Path> debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Arrays::stream)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(onPath, debian)
                .filter(bin ->
                        Stream.of("initdb", "pg_ctl", "psql").map(bin::resolve).allMatch(Files::isExecutable))
                .findFirst()
                .map(bin -> new Installation(bin.toAbsolutePath()));
    }

    static String program(String name) {
        return find().orElseThrow().bin().resolve(name).toString();
    }
}
