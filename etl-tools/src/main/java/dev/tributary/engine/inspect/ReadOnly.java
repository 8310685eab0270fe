package dev.tributary.engine.inspect;

import static java.util.Objects.requireNonNull;

import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Harness;
import dev.tributary.plan.Node;
import dev.tributary.plan.Scope;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.XmlElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The harness of a preview: it refuses whatever would write. */
public final class ReadOnly implements Harness {
    private final Set<Position> admitting = new HashSet<>();
    private final Map<Position, Scope> scopes = new HashMap<>();
    private final List<XmlElement> running = new ArrayList<>();
    private @Nullable Target target;

    public void aimAt(Target shown) {
        target = shown;
    }

    /** The variables that validation saw round a component, those of its loops among them. */
    public @Nullable Scope scopeOf(XmlElement component) {
        return scopes.get(component.position());
    }

    /** Whether a component that is to run mentions this name. */
    public boolean mentions(String name) {
        Pattern use = Pattern.compile("(\\$\\{|[@:]|::)" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])");
        return running.stream()
                .anyMatch(element -> use.matcher(element.toString()).find());
    }

    @Override
    public <T> @Nullable T recordOf(Declaration<T> declaration, Binder binder) {
        XmlElement element = declaration.element();
        Class<?> type = declaration.type();
        if (!binder.isRunning()) {
            scopes.put(element.position(), binder.scope());
        } else if (type != null && Component.class.isAssignableFrom(type)) {
            running.add(element);
            if (Intake.standsFor(element)) {
                return declaration.standIn((Component) flow -> inPlaceOfWriter(element, flow));
            }
        }
        T record = binder.records().bind(declaration);
        return record instanceof JdbcConnection connection ? declaration.standIn(neverCreating(connection)) : record;
    }

    private Node inPlaceOfWriter(XmlElement element, ComponentBinder binder) {
        if (target == null || !target.isAt(element) || !target.output().isEmpty()) {
            throw new Mistake("those rows are known only once it has written, and a preview writes nothing. "
                    + "Preview the rows that reach it, or state the others in a test.");
        }
        return Intake.of(element, binder).passOn(binder);
    }

    /** H2 creates a database wherever its URL leads, even where only the driver can tell the file. */
    private static JdbcConnection neverCreating(JdbcConnection connection) {
        String url = connection.url().text().strip();
        return isStoredH2(url) && connection.url().isKnown() && !url.matches("(?is).*;IFEXISTS=.*")
                ? new JdbcConnection(
                        Expanded.of(url + ";IFEXISTS=TRUE"),
                        connection.user(),
                        connection.password(),
                        connection.server())
                : connection;
    }

    private static boolean isStoredH2(String url) {
        return url.startsWith("jdbc:h2:") && !url.startsWith("jdbc:h2:mem:");
    }

    @Override
    public void admit(Declaration<Connection> connection, Binder user) {
        Position place = connection.element().position();
        // Finding the database asks to be admitted again.
        if (!user.isRunning() || connection.type() != JdbcConnection.class || !admitting.add(place)) {
            return;
        }
        try {
            String name = requireNonNull(connection.name());
            String url =
                    user.connection(name, JdbcConnection.class).url().text().strip();
            if (isStoredH2(url) && url.matches("(?is).*;\\s*INIT=.*")) {
                throw new Mistake("connecting to \"" + name
                        + "\" would run the INIT in its url, and a preview writes nothing. Move that to a <sql> task.");
            }
            Database database = JdbcConnection.named(name, user);
            if (database.isYetToBeCreated()) {
                throw new Mistake("there is no database " + database
                        + " yet, and a preview creates none. Run the package once first.");
            }
        } finally {
            admitting.remove(place);
        }
    }

    @Override
    public boolean keepsChanges() {
        return false;
    }

    @Override
    public String adviceOnUnset(String parameter) {
        return "Pass -D" + parameter + "=....";
    }
}
