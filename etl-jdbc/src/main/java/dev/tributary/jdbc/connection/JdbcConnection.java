package dev.tributary.jdbc.connection;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.database.ReferenceTable;
import dev.tributary.database.TableDirectory;
import dev.tributary.database.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.lookup.LookupRelation;
import dev.tributary.jdbc.pool.Address;
import dev.tributary.jdbc.pool.Connector;
import dev.tributary.jdbc.read.RelationColumns;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.plan.Binder;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Its attributes are {@link Expanded}, so that no message repeats them. */
@Doc("Says how to reach a database.")
@Element("jdbc-connection")
public record JdbcConnection(
        @Doc("The JDBC URL. A relative H2, SQLite, DuckDB, Derby or Access file starts at the base folder.")
        Expanded url,

        @Doc("The user's name.") @Nullable Expanded user,

        @Doc("The password, such as `${env.DB_PASSWORD}`. It is never printed.") @Nullable
        Expanded password,

        @Doc("The id of a `<server>` in Maven's settings.xml that has the user and the password.") @Nullable
        Expanded server)
        implements DatabaseConnection, TableDirectory {
    public static final String DOC = "The name of a `jdbc-connection`.";

    public JdbcConnection {
        if (server != null && password != null) {
            throw new Mistake("it has both server and password. Remove one.");
        }
    }

    /** The database of the connection with that name. Nothing is opened until it is used. */
    public static Database named(String name, Binder binder) {
        return binder.connection(name, JdbcConnection.class).database(binder);
    }

    @Override
    public ReferenceTable reference(TableOrQuery rows, List<SourceColumn> declared, ComponentBinder binder) {
        Relation relation = Relation.of(rows, database(binder), binder);
        return new LookupRelation(relation, RelationColumns.of(relation, declared, binder));
    }

    @Override
    public List<Entry> tables(Binder binder) {
        Database database = database(binder);
        return database.inspect(
                binder, "", open -> database.call("list its tables", () -> TableSurvey.of(open, database.dialect())));
    }

    @Override
    public Database database(Binder binder) {
        Database database = null;
        try {
            database = database(binder.environment());
        } catch (Mistake mistake) {
            // Validation reports it once, at the connection.
            if (binder.isRunning()) {
                throw mistake;
            }
        }
        Database found = binder.require(database);
        if (binder.isRunning() && !binder.environment().harness().keepsChanges()) {
            requireHarmless(found);
        }
        LongTransaction transaction = binder.transaction();
        return transaction == null || !binder.isRunning() ? found : found.within(transaction);
    }

    /** Connecting must change nothing in a preview. */
    private void requireHarmless(Database database) {
        if (isStoredH2() && url.text().matches("(?is).*;\\s*INIT=.*")) {
            throw new Mistake("connecting to " + database
                    + " would run the INIT in its url, and a preview writes nothing. Move that to a <sql> task.");
        }
        if (database.address().isYetToBeCreated()) {
            throw new Mistake("there is no database " + database
                    + " yet, and a preview creates none. Run the package once first.");
        }
    }

    private boolean isStoredH2() {
        return url.text().matches("(?s)\\s*jdbc:h2:(?!mem:).*");
    }

    @Override
    public void check(Binder binder) {
        Database database = database(binder.environment());
        if (!isKnown()) {
            binder.unchecked("it depends on a value that is not known yet.");
        } else {
            database.check(binder);
        }
    }

    private boolean isKnown() {
        return Stream.of(url, user, password, server).allMatch(value -> value == null || value.isKnown());
    }

    private Database database(Environment environment) {
        Secrets secrets = environment.session().secrets();
        String written = url.text().strip();
        // A variable with no value yet stands there by its name.
        UrlSecrets.in(written).stream()
                .filter(secret -> url.unknown().stream().noneMatch(name -> secret.equals("${" + name + "}")))
                .forEach(secrets::add);
        if (url.isKnown() && !written.startsWith("jdbc:")) {
            throw new Mistake("its url does not begin with jdbc:. Write it like jdbc:postgresql://host/database.");
        }
        // H2 creates a database wherever its URL leads, even where only the driver can tell the file.
        if (!environment.harness().keepsChanges() && isStoredH2() && !written.matches("(?is).*;IFEXISTS=.*")) {
            written += ";IFEXISTS=TRUE";
        }
        Credentials credentials = environment.credentials(user, password, server);
        JdbcDialect dialect = Dialects.of(written, environment.dialects());
        Address address = Address.of(written, dialect, environment.folder(), credentials, isKnown());
        Connector connector = new Connector(address, dialect, environment);
        return environment.session().share(address, Database.class, () -> new Database(connector));
    }
}
