package dev.tributary.journal;

import dev.tributary.plan.Scope;
import dev.tributary.xml.XmlElement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that a task has set. */
public interface Assignments {
    /** With their values as they are, or for the {@code pending} ones as they are about to be. */
    Map<String, Scope.Variable> assigned(Map<String, @Nullable Object> pending);

    /** The names of all that it could set. */
    Set<String> assignable();

    /** The connections of its package and its project. */
    List<XmlElement> connections();

    /** The values of the environment's variables whose names say that they are secrets. */
    List<String> secretsOfEnvironment();
}
