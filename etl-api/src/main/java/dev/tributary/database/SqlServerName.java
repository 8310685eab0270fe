package dev.tributary.database;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server's name as Microsoft's other clients take it, such as {@code tcp:db,1444} or {@code .\SQLEXPRESS}. */
public final class SqlServerName {
    private static final Pattern PIPE =
            Pattern.compile("(?i)\\\\\\\\([^\\\\]+)\\\\pipe\\\\(?:MSSQL\\$([^\\\\]+)\\\\)?sql\\\\query");
    private static final Pattern PARTS =
            Pattern.compile("([^\\\\,]*?)\\s*(\\\\[^,]*?)?\\s*(?:,\\s*([^\\\\]+)(\\\\.*)?)?");

    private SqlServerName() {}

    /** What follows {@code jdbc:sqlserver://}. A name that is already written so stays as it is. */
    public static String inUrl(String name) {
        String bare = name.strip().replaceFirst("(?i)^(tcp|np|lpc):\\s*(?!\\d+$)", "");
        Matcher pipe = PIPE.matcher(bare);
        Matcher parts = PARTS.matcher(
                pipe.matches() ? pipe.group(1) + (pipe.group(2) == null ? "" : "\\" + pipe.group(2)) : bare);
        if (!parts.matches()) {
            return name;
        }
        String host = parts.group(1).replaceFirst("(?i)^(\\.|\\(local(host)?\\))(?=$|:)", "localhost");
        String instance = Objects.requireNonNullElse(parts.group(2), Objects.requireNonNullElse(parts.group(4), ""));
        String port = parts.group(3) == null ? "" : ":" + parts.group(3);
        // The driver would end an IPv6 address at its first colon.
        return host.matches(".*:.*:.*")
                ? instance.replace("\\", ";instanceName=") + port.replace(":", ";portNumber=") + ";serverName="
                        + host.replaceAll("[\\[\\]]", "")
                : host + instance + port;
    }

    /** LocalDB listens only on a named pipe, which the driver cannot open. */
    public static boolean isLocalDb(String name) {
        return name.matches("(?is).*(\\(localdb\\)|\\\\LOCALDB#).*");
    }
}
