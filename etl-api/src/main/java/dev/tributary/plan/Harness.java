package dev.tributary.plan;

import dev.tributary.spec.Declaration;
import dev.tributary.spec.XmlElement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands between packages and the world in a test or a preview. An ordinary run has {@link #NONE}. */
public interface Harness {
    Harness NONE = new Harness() {};

    /** How a program ended. {@code lastWords} is what a message adds to the status. */
    record Exit(int status, String output, String lastWords) {}

    /** The record to bind for a declared element; null if there is none, which has been reported. */
    default <T> @Nullable T recordOf(Declaration<T> declaration, Binder binder) {
        return binder.records().bind(declaration);
    }

    /** Steps that watch a component which has been bound. {@code outputs} are by their names. */
    default List<Node> watch(XmlElement component, Node node, Map<String, Port> outputs, Binder binder) {
        return List.of();
    }

    /** Called when an element is about to use a connection. It throws to refuse that. */
    default void admit(Declaration<Connection> connection, Binder user) {}

    /** What to do about a parameter without a value, if that matters only once it is used; or else null. */
    default @Nullable String adviceOnUnset(String parameter) {
        return null;
    }

    /** Whether the harness has kept a message, such as a mail, which must then not be sent. */
    default boolean captures(Record message) {
        return false;
    }

    /** Whether a task that is to be tried again first waits for its {@code retry-delay}. */
    default boolean waitsBetweenTries() {
        return true;
    }

    /** Whether what a query's procedure writes may be committed. */
    default boolean keepsChanges() {
        return true;
    }

    /** How the program ends without being started; null to start it. */
    default @Nullable Exit standInFor(String program, List<String> arguments) {
        return null;
    }
}
