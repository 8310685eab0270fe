package dev.tributary.jdbc.sql;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.spec.Expanded;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name as it was written: {@code Orders}, {@code sales.Orders} or {@code [Order Details]}. */
public record TableName(Expanded text, List<Part> parts) {
    private static final int MOST_PARTS = 3;
    private static final Pattern PART = Pattern.compile(
            "\\G\\s*(?:\\[((?:[^]]|]])++)]|\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^.\\[\"`\\s][^.]*?|(?<=\\.)(?=\\.)))\\s*(?:\\.(?!$)|$)");

    /** A quoted part keeps its letter case when the table is created. The schema of {@code sales..Orders} is empty. */
    public record Part(String name, boolean quoted) {}

    public static TableName parse(Expanded text) {
        List<Part> parts = new ArrayList<>();
        int end = 0;
        for (Matcher part = PART.matcher(text.text()); part.find(); end = part.end()) {
            String closer = part.group(1) != null ? "]" : part.group(2) != null ? "\"" : "`";
            parts.add(
                    part.group(4) != null
                            ? new Part(part.group(4), false)
                            : new Part(part.group(1 + "]\"`".indexOf(closer)).replace(closer + closer, closer), true));
        }
        if (text.isKnown()
                && (parts.isEmpty()
                        || parts.size() > MOST_PARTS
                        || end < text.text().length())) {
            throw new Mistake("that is not a table's name. Write it like Orders, sales.Orders or [Order Details].");
        }
        return new TableName(text, parts);
    }

    /** Without its schema. */
    public String simpleName() {
        return parts.isEmpty() ? text.text() : parts.get(parts.size() - 1).name;
    }

    /** Ends a check with {@code --connect} while the name has a variable with no value. */
    public void requireKnown() {
        if (!text.isKnown()) {
            throw RunFailure.other("the name of its table is not known yet.");
        }
    }

    /** The table or view with this name in any letter case, or a mistake that suggests the nearest. */
    public Table require(Connection connection, JdbcDialect dialect) throws SQLException {
        Optional<Table> table = find(connection, dialect);
        if (table.isPresent()) {
            return table.get();
        }
        List<String> known = new ArrayList<>();
        for (Table.Home home : homes(connection, dialect)) {
            known.addAll("pg_catalog".equals(home.schema()) ? List.of() : tablesIn(home, connection));
        }
        String advice =
                known.isEmpty() ? "Create it, or check the connection's url." : Wording.suggest(simpleName(), known);
        throw new Mistake("there is no table \"" + this + "\". " + advice);
    }

    public Optional<Table> find(Connection connection, JdbcDialect dialect) throws SQLException {
        for (Table.Home home : homes(connection, dialect)) {
            Optional<String> name = Table.match(simpleName(), tablesIn(home, connection), "tables");
            if (name.isPresent()) {
                return Optional.of(Table.read(home, name.get(), connection, dialect));
            }
        }
        return Optional.empty();
    }

    /** The name for CREATE TABLE. */
    public String quotedAsNew(Connection connection, JdbcDialect dialect) throws SQLException {
        Part last = parts.get(parts.size() - 1);
        String name = last.quoted ? last.name : dialect.asIfUnquoted(last.name, connection);
        if (parts.size() == 1) {
            return dialect.quote(name);
        }
        List<Table.Home> homes = homes(connection, dialect);
        if (homes.isEmpty()) {
            throw new Mistake("there is no schema \"" + parts.get(parts.size() - 2).name + "\". Create it first.");
        }
        return homes.get(0).qualify(name, dialect);
    }

    private List<Table.Home> homes(Connection connection, JdbcDialect dialect) throws SQLException {
        if (parts.size() == 1) {
            return dialect.searchPath(connection);
        }
        DatabaseMetaData catalogue = connection.getMetaData();
        String schema = parts.get(parts.size() - 2).name;
        if (!catalogue.supportsSchemasInDataManipulation()) {
            List<String> databases = Sql.list(catalogue.getCatalogs(), row -> row.getString(1));
            return Table.match(schema, databases, "databases").stream()
                    .map(name -> new Table.Home(name, null))
                    .toList();
        }
        // The connection's own database is left out, so that one table has one name.
        boolean isOwn = parts.size() < MOST_PARTS || parts.get(0).name.equalsIgnoreCase(connection.getCatalog());
        String catalog = isOwn ? null : parts.get(0).name;
        if (schema.isEmpty()) {
            return catalog == null ? dialect.searchPath(connection) : dialect.searchPath(catalog, connection);
        }
        List<String> schemas = catalog == null
                ? Sql.list(catalogue.getSchemas(), row -> row.getString(1))
                : dialect.schemasOf(catalog, connection);
        return Table.match(schema, schemas.stream().distinct().toList(), "schemas").stream()
                .map(name -> new Table.Home(catalog, name))
                .toList();
    }

    private static List<String> tablesIn(Table.Home home, Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        String catalog = home.catalogOn(connection);
        try (ResultSet tables = connection.getMetaData().getTables(catalog, home.schema(), "%", null)) {
            while (tables.next()) {
                // The schema was taken as a pattern, in which _ matches anything.
                boolean atHome = home.schema() == null || home.schema().equals(tables.getString("TABLE_SCHEM"));
                String name = tables.getString("TABLE_NAME");
                String kind = String.valueOf(tables.getString("TABLE_TYPE"));
                if (atHome && !kind.endsWith("INDEX") && !kind.endsWith("SEQUENCE") && !kind.endsWith("TYPE")) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    @Override
    public String toString() {
        return text.text();
    }
}
