package dev.tributary.bench.workload;

import static java.util.stream.Collectors.joining;

import dev.tributary.bench.Checkout;
import dev.tributary.bench.Folders;
import dev.tributary.bench.Processes;
import dev.tributary.bench.data.DataFiles;
import dev.tributary.bench.data.Scale;
import dev.tributary.bench.peer.PeerSql;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** A PostgreSQL server in a temporary folder, on a free loopback port, with a random password and one table: orders. */
final class ScratchPostgres implements Fixture.Open {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "bench";
    /** PostgreSQL refuses to run as root. */
    private static final String UNPRIVILEGED = "nobody";

    private final boolean root = System.getProperty("user.name").equals("root");
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();
    private final Path folder = Files.createTempDirectory("etl-bench-postgres");
    private final Path cluster = folder.resolve("cluster");

    private final PeerSql script;
    private final Path data;

    private ScratchPostgres(PeerSql script, Path data) throws IOException {
        this.script = script;
        this.data = data;
    }

    /** The script's section {@code once} fills the server, and {@code before} and {@code after} surround each run. */
    static Fixture fixture(PeerSql script) {
        return new Fixture() {
            @Override
            public Optional<String> obstacle(Checkout checkout, Scale scale) {
                return installation().isPresent()
                        ? Optional.empty()
                        : Optional.of("it needs PostgreSQL's initdb, pg_ctl and psql on the path.");
            }

            @Override
            public Open open(Path data) throws IOException {
                ScratchPostgres server = new ScratchPostgres(script, data);
                // The server is a daemon, so it would outlive a benchmark that is interrupted or fails to fill it.
                Runtime.getRuntime().addShutdownHook(new Thread(() -> Uncheck.run(server::close)));
                server.create();
                return server;
            }
        };
    }

    static List<String> psql(List<String> statements) {
        List<String> command =
                new ArrayList<>(List.of(program("psql"), "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1"));
        statements.forEach(statement -> command.addAll(List.of("--command", statement)));
        return command;
    }

    @Override
    public void prepare(ProcessBuilder process) throws IOException {
        configure(process);
        execute(script.section("before", data), data);
    }

    @Override
    public void collect(Path out) throws IOException {
        execute(script.section("after", data), out);
    }

    @Override
    public synchronized void close() throws IOException {
        if (Files.exists(cluster.resolve("postmaster.pid"))) {
            administer("pg_ctl", "stop", "--mode=immediate");
        }
        Folders.delete(folder);
    }

    /** Points a process at this server, and drops the caller's own settings, which could name another. */
    private void configure(ProcessBuilder process) {
        Map<String, String> environment = process.environment();
        environment.keySet().removeIf(name -> name.startsWith("PG"));
        environment.putAll(Map.of("PGHOST", HOST, "PGPORT", Integer.toString(port), "PGDATABASE", "postgres"));
        // For a psql that another one starts.
        environment.merge(
                "PATH", installation().orElseThrow().toString(), (usual, own) -> own + File.pathSeparator + usual);
        environment.putAll(Map.of("PGUSER", USER, "PGPASSWORD", password, "PGCLIENTENCODING", "UTF8"));
    }

    /** Relative paths in the statements start at {@code workingFolder}. */
    private void execute(List<String> statements, Path workingFolder) throws IOException {
        if (!statements.isEmpty()) {
            run(psql(statements), workingFolder);
        }
    }

    private synchronized void create() throws IOException {
        Path passwordFile = Files.writeString(folder.resolve("password"), password);
        if (root) {
            UserPrincipal owner =
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED);
            Files.setOwner(passwordFile, owner);
            Files.setOwner(folder, owner);
        }
        administer(
                "initdb",
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync");
        // Durability stays on. Vacuums and checkpoints are kept from falling into one side's time by chance.
        String settings = "-h " + HOST + " -p " + port
                + " -c unix_socket_directories= -c autovacuum=off -c max_wal_size=4GB -c checkpoint_timeout=1d";
        administer("pg_ctl", "start", "--log=" + folder.resolve("log"), "--options=" + settings);
        String columns = DataFiles.ORDERS.columns().stream()
                .map(column -> column.name() + " " + sqlType(column.type()))
                .collect(joining(", "));
        execute(List.of("CREATE TABLE orders (" + columns + ")"), folder);
        execute(script.section("once", data), data);
    }

    private void administer(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (root) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of(program(program), "--pgdata=" + cluster));
        command.addAll(List.of(arguments));
        run(command, folder);
    }

    private void run(List<String> command, Path workingFolder) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(workingFolder.toFile());
        configure(builder);
        Processes.run(builder, folder.resolve("output"), process -> {});
    }

    private static String program(String name) {
        return installation().orElseThrow().resolve(name).toAbsolutePath().toString();
    }

    /** The folder of the server that is on the path or, since Debian keeps it off the path, of Debian's newest. */
    private static Optional<Path> installation() {
        Stream<Path> onPath = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(Path::of);
        Stream<Path> debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Arrays::stream)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(onPath, debian)
                .filter(bin ->
                        Stream.of("initdb", "pg_ctl", "psql").map(bin::resolve).allMatch(Files::isExecutable))
                .findFirst();
    }

    private static String sqlType(String type) {
        return Map.of("int64", "bigint", "int32", "integer", "string", "text").getOrDefault(type, type);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
