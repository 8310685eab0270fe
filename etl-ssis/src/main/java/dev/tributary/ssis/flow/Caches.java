package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import dev.tributary.ssis.scope.Place;
import dev.tributary.ssis.scope.Variable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** Rows that SSIS keeps in a raw file, a cache or an object variable. All become cache files. */
public final class Caches {
    private final Set<Variable> recordsets = new HashSet<>();

    /** The file for the rows of an object variable, which the caller is about to write. */
    public String fill(String reference, Place place) {
        recordsets.add(place.variable(reference));
        return read(reference, place);
    }

    public String read(String reference, Place place) {
        Variable variable = place.variable(reference);
        if (!recordsets.contains(variable)) {
            throw new Unconvertible(
                    "No converted task before it fills " + reference + ". Give the loop a source in <rows>.");
        }
        return inWorkFolder(place.document().name() + "." + variable.original(), place);
    }

    private static String inWorkFolder(String name, Place place) {
        String folder = place.document()
                .declareOnce(
                        "work.folder",
                        new Tag("parameter")
                                .set("default", "target/etl-work")
                                .set("description", "Where rows wait between tasks"));
        return "${" + folder + "}/" + Names.identifier(name) + ".cache";
    }

    static String pathOf(Part part, String property) {
        String expression = part.expression(property);
        String saved = part.node().get(property);
        if (!expression.isEmpty()) {
            return part.place().expressions().path(expression, part.name());
        }
        String file = Names.identifier(saved.replaceFirst(".*[\\\\/]", ""));
        return "${"
                + part.place()
                        .document()
                        .declareOnce(file + ".path", new Tag("parameter").set("default", Tag.literal(saved)))
                + "}";
    }

    static String pathOfCache(Part part) {
        Dts cache = part.connection().settings();
        return cache.get("ConnectionString").isEmpty()
                ? inWorkFolder(part.connection().name(), part.place())
                : part.connection().path(part.place());
    }

    private static String rawPath(Part part) {
        part.place().note("This raw file is now a cache file, which SSIS can neither read nor write.");
        return part.node().number("AccessMode") == 1
                ? part.place()
                        .expressions()
                        .path(Expressions.reading(part.node().get("FileNameVariable")), part.name())
                : pathOf(part, "FileName");
    }

    static void rawSource(Part part) {
        Tag tag = new Tag("cache-source").set("path", rawPath(part));
        Sources source = new Sources(part, part.output(0));
        part.outputColumns().forEach(column -> tag.add(source.named(column)));
        source.finish(tag);
    }

    static void rawDestination(Part part) {
        if (part.node().number("WriteOption") == 2) {
            throw new Unconvertible(
                    "It appends to a raw file, and a cache file is always replaced. Write a file for each pass, or a CSV file.");
        }
        store(part, rawPath(part), part::externalName);
    }

    static void transform(Part part) {
        store(part, pathOfCache(part), column -> column.get("CacheColumnName"));
        part.give(part.input());
    }

    static void recordset(Part part) {
        store(part, part.flow().caches.fill(part.node().get("VariableName"), part.place()), part.input()::nameOf);
    }

    private static void store(Part part, String path, Function<Dts, String> stored) {
        Feed input = part.input();
        String columns = part.inputColumns().stream()
                .filter(column -> !stored.apply(column).isEmpty())
                .map(column -> Names.renamed(input.nameOf(column), stored.apply(column)))
                .collect(joining(", "));
        part.add(new Tag("cache-destination").set("path", path).set("columns", columns, ""), input);
    }
}
