package dev.tributary.ssis.control;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Expressions;
import dev.tributary.ssis.scope.Place;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Execute Package, which can name the other packages of its project. */
public final class Calls {
    private final Map<String, String> packages = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> called = new HashSet<>();

    /** {@code names} are those of the files, without .dtsx. */
    public Calls(Collection<String> names) {
        names.forEach(name -> packages.put(name + ".dtsx", name));
    }

    public boolean isCalled(String name) {
        return called.contains(name);
    }

    private static String fileOf(ConnectionManager connection) {
        if (!connection.kind().equals("FILE") || connection.hasExpressions()) {
            throw new Unconvertible(
                    "Its package is kept on a server, or chosen while it runs. Import that package, and name it in a <run-package>.");
        }
        return connection.savedPath();
    }

    Tag convert(Place place) {
        Dts data = place.node().data();
        boolean isInProject = data.child("UseProjectReference").text().equalsIgnoreCase("true");
        String expression = place.takeExpression("PackageName");
        String file = isInProject
                ? data.child("PackageName").text()
                : fileOf(place.connection(data.child("Connection").text()));
        if (!expression.isEmpty()) {
            file = place.expressions()
                    .constant(expression)
                    .orElseThrow(
                            () -> new Unconvertible(
                                    "It chooses its package while it runs. Write a <run-package> with a when for each one that it may call."));
            place.note("An expression chose this package, and its present value is now fixed.");
        }
        String name = packages.get(file.replaceFirst(".*[\\\\/]", ""));
        if (name == null) {
            throw new Unconvertible(
                    "It runs " + file + ", which is not among this project's imported packages. Import them together.");
        }
        called.add(name);
        Tag tag = new Tag("run-package").set("package", name + (name.contains(".") ? ".xml" : ""));
        for (Dts assignment : data.all("ParameterAssignment")) {
            String parameter =
                    Names.identifier(assignment.child("ParameterName").text().replaceFirst(".*::", ""));
            String value = Expressions.reading(
                    assignment.child("BindedVariableOrParameterName").text());
            tag.add(new Tag("parameter")
                    .set("name", place.document().nameInSibling(parameter))
                    .set("value", place.expressions().template(value, parameter)));
        }
        return tag;
    }
}
