package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** XML files, and the rows that SSIS keeps in a raw file, a cache or an object variable, which become cache files. */
final class OtherFiles extends ComponentConverter {
    OtherFiles(Pipeline flow, Dts node) {
        super(flow, node);
    }

    /** The path in a property, or in the variable that its twin names. */
    private String pathIn(String property) {
        String expression = node.number("AccessMode") == 1 ? variableIn(property + "Variable") : expression(property);
        if (!expression.isEmpty()) {
            return scope.expressions().path(expression, name);
        }
        String saved = node.get(property);
        Tag parameter = new Tag("parameter").setLiteral("default", saved);
        return Naming.expanded(
                scope.document().declareOnce(saved.replaceFirst(".*[\\\\/]", ""), ".path", "", parameter));
    }

    private String rawPath() {
        note("This raw file is now a cache file, which SSIS can neither read nor write.");
        return pathIn("FileName");
    }

    void rawSource() {
        SourceColumns source = new SourceColumns(this, output(0));
        source.finish(new Tag("cache-source").set("path", rawPath()).addAll(source.allNamed()), "");
    }

    void rawDestination() {
        refuseIf(
                node.number("WriteOption") == 2,
                "It appends to a raw file, and a cache file is always replaced. Write a file for each pass, or a CSV file.");
        store(rawPath(), this::externalName);
    }

    void cache() {
        store(Caches.pathOf(connection(), scope), column -> column.get("CacheColumnName"));
        flow.give(output(0), input());
    }

    void recordset() {
        store(flow.caches.fill(node.get("VariableName"), scope), input()::nameOf);
    }

    private void store(String path, Function<Dts, String> stored) {
        String columns = inputColumns().stream()
                .filter(column -> !stored.apply(column).isEmpty())
                .map(column -> Naming.renamed(input().nameOf(column), stored.apply(column)))
                .collect(joining(", "));
        add(new Tag("cache-destination").set("path", path).set("columns", columns, ""), input());
    }

    /** It has an output for each element that has children. Its schema is in a file that is not opened. */
    void xmlSource() {
        refuseIf(node.number("AccessMode") == 2, "It reads XML from a variable. Write that to a file first.");
        String path = pathIn("XMLData");
        List<Dts> errorOutputs = where(node.items("outputs"), output -> output.is("isErrorOut"));
        refuseIf(
                errorOutputs.stream().skip(1).anyMatch(flow::hasPath),
                "It has several error outputs. Write an <xml-source> with its own for each element.");
        note(
                "The package does not say how deep its rows are. Compare rows= with the file; a path that misses stops the run.");
        for (Dts output : where(outputs(), one -> flow.hasPath(one) || outputs().size() == 1)) {
            SourceColumns source = new SourceColumns(this, output);
            Tag tag = new Tag("xml-source").set("path", path).set("rows", rows(output, 0));
            for (Dts column : output.items("outputColumns")) {
                if (parentsOf(column).isEmpty()) {
                    boolean isText =
                            externalName(column).matches(Pattern.quote(output.name()) + "_(?:Text|Column)|text");
                    tag.add(isText ? source.named(column).set("from", "text()") : source.named(column));
                } else {
                    refuseIf(
                            flow.isUsed(column),
                            "It makes up " + column.name()
                                    + " to join its outputs. Read the parent's values with from=\"../name\" instead.");
                }
            }
            source.finish(tag, "");
        }
    }

    /** The output that a generated key stands for. */
    private List<Dts> parentsOf(Dts column) {
        return where(outputs(), output -> externalName(column).equals(output.get("RowsetID", output.name()) + "_Id"));
    }

    private String rows(Dts output, int depth) {
        Optional<Dts> parent = output.items("outputColumns").stream()
                .flatMap(column -> parentsOf(column).stream().limit(1))
                .filter(other -> other != output && depth < outputs().size())
                .findFirst();
        return parent.map(outer -> rows(outer, depth + 1)).orElse("/*") + "/" + output.get("RowsetID", output.name());
    }
}
