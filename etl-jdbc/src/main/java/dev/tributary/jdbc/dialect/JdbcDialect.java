package dev.tributary.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.dialect.Feature;
import dev.tributary.runtime.Limits;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between databases. This class is the SQL standard and JDBC 4.2. A subclass states in its constructor
 * what can be said as data, and overrides the rest.
 */
public abstract class JdbcDialect extends TypeMapping {
    private static final int FIRST_FETCH = 32;
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private final SqlErrors errors = new SqlErrors();
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<String> setUp = new ArrayList<>();
    private final Map<Hook, String> hooks = new EnumMap<>(Hook.class);
    private DriverArtifact driver = new DriverArtifact("", "...", "...", "...");
    private @Nullable FileUrl fileUrl;
    private String opener = "\"";
    private String closer = "\"";
    private int snapshotLevel = Connection.TRANSACTION_NONE;

    /** The URLs of an embedded database. The groups are what stands before its path, the path, and the options. */
    public record FileUrl(Pattern pattern, String suffixThatTheDriverAdds) {}

    protected final void driver(String className, String groupId, String artifactId, String version) {
        driver = new DriverArtifact(className, groupId, artifactId, version);
    }

    public final DriverArtifact driver() {
        return driver;
    }

    /** Whether the driver may be downloaded without asking, which takes an open-source licence. */
    public boolean mayFetchDriver() {
        return true;
    }

    /** Whether it names classes of its driver, and not only those of JDBC. */
    public boolean linksToDriver() {
        return false;
    }

    /** What to tell a user who lacks the driver, after a space. */
    public String howToGetDriver() {
        return driver.howToAdd();
    }

    protected final void fileUrl(String regex, String suffix) {
        fileUrl = new FileUrl(Pattern.compile(regex, Pattern.DOTALL), suffix);
    }

    public final @Nullable FileUrl fileUrl() {
        return fileUrl;
    }

    @Override
    public final void option(String name, String value) {
        options.put(name, value);
    }

    @Override
    public final void onConnect(String sql) {
        setUp.add(sql);
    }

    @Override
    public final void quoteWith(char before, char after) {
        opener = String.valueOf(before);
        closer = String.valueOf(after);
    }

    @Override
    public final void snapshotLevel(int level) {
        snapshotLevel = level;
    }

    final int snapshotLevel() {
        return snapshotLevel;
    }

    @Override
    public final void errorCodes(ErrorKind kind, int... codes) {
        errors.classify(kind, failure -> IntStream.of(codes).anyMatch(code -> code == failure.getErrorCode()));
    }

    @Override
    public final void sqlStates(ErrorKind kind, String... prefixes) {
        errors.classify(kind, failure -> SqlErrors.hasState(failure, prefixes));
    }

    public final SqlErrors errors() {
        return errors;
    }

    protected final void hook(Hook hook, String sql) {
        hooks.put(hook, sql);
    }

    public final @Nullable String hook(Hook hook) {
        return hooks.get(hook);
    }

    /** Whether a query that changes data is refused, or else found out. */
    public final boolean noticesChanges() {
        return hooks.containsKey(Hook.FORBID_CHANGES) || hooks.containsKey(Hook.FIND_CHANGES);
    }

    /** Whether a procedure's settings and temporary tables end when it returns. */
    public boolean tidiesAfterProcedures() {
        return false;
    }

    /** False if a commit that is cut short can leave the file half written. */
    public boolean commitsAtomically() {
        return true;
    }

    public Transactions transactionsOn(Connection connection) {
        return new Transactions(connection, this);
    }

    /** A value as SQL, from the text that a file would have. */
    public String literal(Type type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> text;
            case INT32, INT64, DECIMAL, FLOAT64 -> text.startsWith("-") ? "(" + text + ")" : text;
            case BINARY -> "X'" + text.substring("0x".length()) + "'";
            case STRING, UUID -> "'" + text.replace("'", "''") + "'";
            case DATE, TIME, TIMESTAMP -> type.kind().name() + " '" + text + "'";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE '" + text.replace("Z", "+00:00") + "'";
        };
    }

    public Catalogue catalogueOn(Connection connection) {
        return new Catalogue(connection, this);
    }

    public CopyRules copyRulesOn(Connection connection) {
        return new CopyRules(connection, this);
    }

    public TableRules rulesOf(Table table, Connection connection) {
        return new TableRules(table, connection, this);
    }

    /**
     * The form to use of a URL that names no file, or a {@link Mistake} if it cannot be used. A database in memory
     * that has no name is given {@code name}, or each connection would have one of its own.
     */
    public String normalize(String url, String name) {
        return url;
    }

    /** The driver's properties that the URL does not set. */
    public final Properties defaultsFor(String url) {
        Properties defaults = new Properties();
        defaults.putAll(options);
        defaults.keySet()
                .removeIf(name -> url.toLowerCase(Locale.ROOT).contains((name + "=").toLowerCase(Locale.ROOT)));
        return defaults;
    }

    public @Nullable Connection connect(Driver found, String url, Properties properties) throws SQLException {
        return found.connect(url, properties);
    }

    /** Sets up a new connection. */
    public void prepare(Connection connection) throws SQLException {
        for (String sql : setUp) {
            Sql.execute(connection, sql);
        }
    }

    /** Ends a connection, though another thread may be in a call on it. */
    public void hangUp(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    public String quote(String name) {
        return opener + name.replace(closer, closer + closer) + closer;
    }

    public final String select(List<DbColumn> columns, String from) {
        return columns.stream().map(column -> quote(column.name())).collect(joining(", ", "SELECT ", " FROM " + from));
    }

    /** Throws a mistake if a table with these names cannot be created safely. */
    public void checkNew(String table, List<String> columns) {}

    /** The spelling for a new table or column, under which SQL that does not quote it will find it. */
    public String asIfUnquoted(String name, Connection connection) throws SQLException {
        if (!PLAIN_NAME.matcher(name).matches()) {
            return name;
        }
        if (connection.getMetaData().storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return connection.getMetaData().storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** Where a table whose name has no schema is looked for, in order. */
    public List<Table.Home> searchPath(Connection connection) throws SQLException {
        boolean hasSchemas = connection.getMetaData().supportsSchemasInDataManipulation();
        return List.of(new Table.Home(null, hasSchemas ? connection.getSchema() : null));
    }

    /** The same in another database of the server, for a name such as {@code sales..Orders}. */
    public List<Table.Home> searchPath(String catalog, Connection connection) throws SQLException {
        throw new Mistake("its table's name has no schema. Write one between the two dots.");
    }

    public List<String> schemasOf(String catalog, Connection connection) throws SQLException {
        return Sql.list(connection.getMetaData().getSchemas(catalog, null), row -> row.getString(1));
    }

    /** An item of ORDER BY that gives our binary order, with NULL lowest; empty if the database cannot be trusted to. */
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) throws SQLException {
        if (!isOrderedByValue(column) || !(has(Feature.NULLS_SORT_LOW) || has(Feature.NULLS_FIRST_CLAUSE))) {
            return Optional.empty();
        }
        String nulls = has(Feature.NULLS_SORT_LOW) ? "" : descending ? " NULLS LAST" : " NULLS FIRST";
        return Optional.of(quote(column.name()) + (descending ? " DESC" : " ASC") + nulls);
    }

    /** By default, the types that every database orders alike. */
    protected boolean isOrderedByValue(DbColumn column) {
        return typeOf(column).isExactNumber() || typeOf(column).isTemporal();
    }

    public int firstFetchSize() {
        return FIRST_FETCH;
    }

    /** Prepares a query whose rows are to be streamed. */
    public final PreparedStatement prepareQuery(String sql, Connection connection) throws SQLException {
        PreparedStatement query =
                connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
        query.setFetchSize(firstFetchSize());
        return query;
    }

    /** The columns of a query, which is not run for this unless its driver cannot describe it otherwise. */
    public List<DbColumn> describe(String sql, Arguments arguments, Connection connection) throws SQLException {
        try (PreparedStatement query = prepareQuery(sql, connection)) {
            arguments.bind(query, this);
            // Where any column may hold any value, an expression has a type only once it has a value.
            ResultSetMetaData described = keepsToItsTypes() ? query.getMetaData() : null;
            if (described == null) {
                query.setMaxRows(1);
                described = query.executeQuery().getMetaData();
            }
            return DbColumn.of(described);
        }
    }

    /** A quicker way to read a query that has no parameters, if there is one. It has not begun yet. */
    public Optional<Export> export(String sql, Connection connection, Limits limits) throws SQLException {
        return Optional.empty();
    }

    /**
     * Takes every result of a call, since a later statement of a batch reports its failure only then. Returns the sum of
     * the counts, and of what {@code reader} makes of each set of rows.
     */
    public final long drain(Statement statement, boolean beginsWithRows, Sql.Call<ResultSet, Long> reader)
            throws SQLException {
        long sum = 0;
        int count = 0;
        for (boolean isRows = beginsWithRows;
                isRows || (count = statement.getUpdateCount()) >= 0;
                isRows = statement.getMoreResults()) {
            sum += isRows ? reader.apply(statement.getResultSet()) : count;
            if (has(Feature.ONE_RESULT_PER_CALL)) {
                break;
            }
        }
        return sum;
    }
}
