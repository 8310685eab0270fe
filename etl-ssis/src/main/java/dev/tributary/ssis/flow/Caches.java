package dev.tributary.ssis.flow;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.DtsVariable;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.HashSet;
import java.util.Set;

/** The cache files that stand for SSIS's object variables, and for caches that it kept in memory. */
public final class Caches {
    private final Set<DtsVariable> recordsets = new HashSet<>();

    /** The file for the rows of an object variable, which the caller is about to write. */
    public String fill(String reference, DtsScope scope) {
        recordsets.add(scope.variable(reference));
        return read(reference, scope);
    }

    public String read(String reference, DtsScope scope) {
        DtsVariable variable = scope.variable(reference);
        refuseIf(
                !recordsets.contains(variable),
                "No converted task before it fills " + reference + ". Give the loop a source in <rows>.");
        return inWorkFolder(scope.document().name() + "." + variable.original(), scope);
    }

    public static String pathOf(ConnectionManager cache, DtsScope scope) {
        return cache.settings().get("ConnectionString").isEmpty()
                ? inWorkFolder(cache.name(), scope)
                : cache.path(scope);
    }

    private static String inWorkFolder(String name, DtsScope scope) {
        Tag parameter = new Tag("parameter")
                .set("default", "target/etl-work")
                .set("description", "Where rows wait between tasks");
        String folder = scope.document().declareOnce("work", ".folder", "", parameter);
        return Naming.expanded(folder) + "/" + Naming.identifier(name) + ".cache";
    }
}
