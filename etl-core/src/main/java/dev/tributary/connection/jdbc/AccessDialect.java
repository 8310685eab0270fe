package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Microsoft Access through UCanAccess, which works on a copy in HSQLDB and writes the file when it commits. */
final class AccessDialect extends Dialect {
    private static final String PREFIX = "jdbc:ucanaccess://";
    private static final Pattern FILE = Pattern.compile(PREFIX + "([^;]*)(.*)", Pattern.DOTALL);
    private static final int LONGEST_TEXT = 255;

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("net.ucanaccess.jdbc.UcanaccessDriver", "io.github.spannm", "ucanaccess", "5.2.0");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        Matcher file = FILE.matcher(url);
        return file.matches()
                ? Location.ofFile(PREFIX, file.group(1), "", file.group(2), baseDirectory)
                : new Location(url, null);
    }

    @Override
    Map<String, String> options() {
        return Map.of("newDatabaseVersion", "V2016", "immediatelyReleaseResources", "true");
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BRACKETS);
    }

    @Override
    public String quote(String name) {
        if (name.chars().anyMatch(character -> "[]`!.".indexOf(character) >= 0)) {
            throw new Mistake(
                    "Access allows none of [ ] ` ! . in a name such as " + Wording.quoted(name) + ". Rename it.");
        }
        return '[' + name + ']';
    }

    @Override
    public String asIfUnquoted(String name, Connection connection) {
        return name;
    }

    @Override
    List<Table.Home> searchPath(Connection connection) {
        return List.of(new Table.Home(null, null));
    }

    @Override
    boolean hasZonedType() {
        return false;
    }

    @Override
    public boolean givesManyResults() {
        return false;
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new AccessLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN -> "YESNO";
            case INT32 -> "LONG";
            case INT64 -> "NUMERIC(19,0)";
            case FLOAT64 -> "DOUBLE";
            case DECIMAL -> "NUMERIC(" + Math.min(type.size(), 28) + "," + Math.min(type.scale(), 28) + ")";
            case STRING ->
                type.size() > 0 && type.size() <= LONGEST_TEXT
                        ? "TEXT(" + type.size() + ")"
                        : isKey ? "TEXT(255)" : "MEMO";
            case BINARY -> "OLE";
            case DATE, TIMESTAMP, TIMESTAMPTZ -> "DATETIME";
            case TIME -> "TEXT(16)";
            case UUID -> "TEXT(36)";
        };
    }

    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceAll("UCAExc:::\\S+ ", "");
    }
}
