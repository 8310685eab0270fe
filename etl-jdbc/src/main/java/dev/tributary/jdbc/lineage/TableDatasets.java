package dev.tributary.jdbc.lineage;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.pool.Address;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.lineage.Dataset;
import dev.tributary.spec.Expanded;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names tables by OpenLineage's rules. Only hosts and ports are taken from a URL, since the rest may hold a secret. */
public final class TableDatasets {
    private static final String HOST = "\\[[\\w:.]+]|[\\w.-]+";

    /** By what follows {@code jdbc:}. Any other database keeps that word, and has a port only if its URL has. */
    private static final Map<String, Scheme> SCHEMES = Map.of(
            "postgresql", new Scheme("postgres", "5432"),
            "mysql", new Scheme("mysql", "3306"),
            "mariadb", new Scheme("mysql", "3306"),
            "sqlserver", new Scheme("mssql", "1433"),
            "oracle", new Scheme("oracle", "1521"));

    private record Scheme(String name, @Nullable String usualPort) {}

    private TableDatasets() {}

    /** A table under the database's own spelling, or that which it would be created with. Null is any query. */
    public static Dataset of(@Nullable String table, Address address, JdbcDialect dialect, Connection connection)
            throws SQLException {
        if (table == null) {
            return new Dataset(namespaceOf(address), "", List.of());
        }
        TableName written = TableName.parse(Expanded.of(table));
        Optional<Table> found = written.find(connection, dialect);
        List<String> parts = new ArrayList<>();
        TableName.parse(Expanded.of(found.isPresent() ? found.get().sql() : written.quotedAsNew(connection, dialect)))
                .parts()
                .forEach(part -> parts.add(part.name()));
        boolean hasSchemas = connection.getMetaData().supportsSchemasInDataManipulation();
        if (hasSchemas && parts.size() == 1) {
            parts.add(0, connection.getSchema());
        }
        if (parts.size() < (hasSchemas ? 3 : 2)) {
            parts.add(0, address.url().startsWith("jdbc:oracle:") ? serviceOf(address) : connection.getCatalog());
        }
        List<Dataset.Field> fields = found.stream()
                .flatMap(existing -> existing.columns().stream())
                .map(column -> new Dataset.Field(column.name(), column.typeName()))
                .toList();
        String name =
                parts.stream().filter(part -> part != null && !part.isEmpty()).collect(joining("."));
        return new Dataset(namespaceOf(address), name, fields);
    }

    static String namespaceOf(Address address) {
        String driver = address.url().split(":", 3)[1].toLowerCase(Locale.ROOT);
        if (address.file() != null) {
            return driver + "://" + address.file().toUri().getPath().replaceFirst("/$", "");
        }
        Scheme scheme = SCHEMES.getOrDefault(driver, new Scheme(driver, null));
        if (scheme.usualPort == null && !address.isOnAServer()) {
            return "inmemory://";
        }
        String servers = serversOf(address, scheme).toLowerCase(Locale.ROOT);
        return scheme.name + "://" + servers.replaceFirst("(\\.privatelink)?\\.snowflakecomputing\\.com.*", "");
    }

    private static String serversOf(Address address, Scheme scheme) {
        String port = option(address, "port|portNumber").orElse(scheme.usualPort);
        List<String> servers = new ArrayList<>();
        String list = address.toString().replaceFirst("^jdbc:oracle:\\w+:(?!.*//)", "//");
        if (list.contains("//") && !list.contains("(")) {
            Matcher server = Pattern.compile("\\G(" + HOST + ")(\\\\\\w+)?(?::(\\d+))?,?")
                    .matcher(list.substring(list.indexOf("//") + 2));
            while (server.find()) {
                // A named instance of SQL Server has no usual port.
                servers.add(
                        server.group(2) != null && server.group(3) == null
                                ? server.group(1) + "/" + server.group(2).substring(1)
                                : withPort(server.group(1), server.group(3) == null ? port : server.group(3)));
            }
        }
        return servers.isEmpty()
                ? withPort(option(address, "host|serverName").orElse("localhost"), port)
                : String.join(",", servers);
    }

    private static String withPort(String host, @Nullable String port) {
        return Stream.of(host, port).filter(Objects::nonNull).collect(joining(":"));
    }

    /** Oracle has no catalogue, and its service stands in that place. */
    static String serviceOf(Address address) {
        return option(address, "service_name|sid")
                .orElseGet(() -> address.toString().replaceFirst("^.*[:/]", ""));
    }

    private static Optional<String> option(Address address, String names) {
        return Pattern.compile("(?i)[(,;?&]\\s*(?:" + names + ")\\s*=\\s*(" + HOST + ")")
                .matcher(address.url())
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }
}
