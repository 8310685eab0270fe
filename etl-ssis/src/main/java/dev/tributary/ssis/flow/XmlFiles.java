package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import java.util.Optional;
import java.util.regex.Pattern;

/** The XML source, which has an output for each element that has children. Its schema is in a file that is not opened. */
final class XmlFiles {
    private XmlFiles() {}

    static void source(Part part) {
        int mode = part.node().number("AccessMode");
        if (mode == 2) {
            throw new Unconvertible("It reads XML from a variable. Write that to a file first.");
        }
        String path = mode == 1
                ? part.place()
                        .expressions()
                        .path(Expressions.reading(part.node().get("XMLDataVariable")), part.name())
                : Caches.pathOf(part, "XMLData");
        if (part.node().items("outputs").stream()
                .filter(output -> output.is("isErrorOut"))
                .skip(1)
                .anyMatch(part.flow()::hasPath)) {
            throw new Unconvertible(
                    "It has several error outputs. Write an <xml-source> with its own for each element.");
        }
        part.place()
                .note(
                        "The package does not say how deep its rows are. Compare rows= with the file; a path that misses stops the run.");
        for (Dts output : part.outputs()) {
            if (part.flow().hasPath(output) || part.outputs().size() == 1) {
                Sources source = new Sources(part, output);
                Tag tag = new Tag("xml-source").set("path", path).set("rows", rows(part, output, 0));
                for (Dts column : output.items("outputColumns")) {
                    if (parentOf(part, column).isEmpty()) {
                        Tag declared = source.named(column);
                        tag.add(
                                part.externalName(column)
                                                .matches(Pattern.quote(output.name()) + "_(?:Text|Column)|text")
                                        ? declared.set("from", "text()")
                                        : declared);
                    } else if (part.flow().isUsed(column)) {
                        throw new Unconvertible("It makes up " + column.name()
                                + " to join its outputs. Read the parent's values with from=\"../name\" instead.");
                    }
                }
                source.finish(tag);
            }
        }
    }

    /** The output that a generated key stands for. */
    private static Optional<Dts> parentOf(Part part, Dts column) {
        return part.outputs().stream()
                .filter(output -> part.externalName(column).equals(output.get("RowsetID", output.name()) + "_Id"))
                .findFirst();
    }

    private static String rows(Part part, Dts output, int depth) {
        return output.items("outputColumns").stream()
                        .flatMap(column -> parentOf(part, column).stream())
                        .filter(parent ->
                                parent != output && depth < part.outputs().size())
                        .findFirst()
                        .map(parent -> rows(part, parent, depth + 1))
                        .orElse("/*")
                + "/" + output.get("RowsetID", output.name());
    }
}
