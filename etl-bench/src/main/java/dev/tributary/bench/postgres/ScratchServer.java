package dev.tributary.bench.postgres;

import static java.util.stream.Collectors.joining;

import dev.tributary.bench.Folders;
import dev.tributary.bench.Processes;
import dev.tributary.bench.data.CsvInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A PostgreSQL server in a temporary folder, on a free loopback port, with a random password and one table: orders. */
public final class ScratchServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "bench";
    /** PostgreSQL refuses to run as root. */
    private static final String UNPRIVILEGED = "nobody";

    private final boolean root = System.getProperty("user.name").equals("root");
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();
    private final Path folder = Files.createTempDirectory("etl-bench-postgres");
    private final Path cluster = folder.resolve("cluster");

    private ScratchServer() throws IOException {}

    public static ScratchServer start() throws IOException {
        ScratchServer server = new ScratchServer();
        // The server is a daemon, so it would outlive a benchmark that is interrupted or fails while starting it.
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.create();
        return server;
    }

    /** Points a process at this server, and drops the caller's own settings, which could name another. */
    public void configure(ProcessBuilder process) {
        Map<String, String> environment = process.environment();
        environment.keySet().removeIf(name -> name.startsWith("PG"));
        environment.putAll(Map.of(
                "PGHOST",
                HOST,
                "PGPORT",
                Integer.toString(port),
                "PGDATABASE",
                "postgres",
                "PGUSER",
                USER,
                "PGPASSWORD",
                password,
                "PGCLIENTENCODING",
                "UTF8"));
    }

    /** Relative paths in the statements start at {@code workingFolder}. */
    public void execute(List<String> statements, Path workingFolder) {
        if (!statements.isEmpty()) {
            run(Psql.running(statements), workingFolder);
        }
    }

    @Override
    public synchronized void close() {
        if (Files.exists(cluster.resolve("postmaster.pid"))) {
            administer("pg_ctl", "stop", "--mode=immediate");
        }
        try {
            Folders.delete(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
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
        execute(
                List.of(CsvInput.ORDERS.columns().stream()
                        .map(column -> column.name() + " " + sqlType(column.type()))
                        .collect(joining(", ", "CREATE TABLE orders (", ")"))),
                folder);
    }

    private void administer(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (root) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of(Installation.program(program), "--pgdata=" + cluster));
        command.addAll(List.of(arguments));
        run(command, folder);
    }

    private void run(List<String> command, Path workingFolder) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(workingFolder.toFile());
        configure(builder);
        try {
            Processes.run(builder, folder.resolve("output"), process -> {});
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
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
