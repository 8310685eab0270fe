package dev.tributary.tools.test;

import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Wording;
import dev.tributary.element.Catalog;
import dev.tributary.element.Declaration;
import dev.tributary.element.RecordBinder;
import dev.tributary.engine.Job;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Scope;
import dev.tributary.problem.Problems;
import dev.tributary.xml.XmlElement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files of tests, with the binder that reads packages. */
final class TestReader {
    private final PackageFinder finder;
    private final Catalog catalog;
    private final Path packageFolder;
    private final VariableScope outside;

    /** A test that is sound, with its own connections by name. */
    record Test(TestFile file, Map<String, Connection> connections, Path packageFile) {}

    TestReader(Request request, Job job) {
        finder = job.finder();
        catalog = job.context().catalog();
        packageFolder = request.baseDirectory()
                .resolve(
                        request.paths().isEmpty()
                                ? Path.of(Request.PACKAGE_FOLDER)
                                : request.paths().get(0))
                .normalize();
        outside = new VariableScope(request.environment());
        request.fallbacks()
                .forEach((name, given) -> outside.put(name, Scope.Variable.constant(Type.STRING, given.text())));
        Stream.of(request.parameters(), request.properties())
                .forEach(values -> values.forEach(
                        (name, value) -> outside.put(name, Scope.Variable.constant(Type.STRING, value))));
    }

    /** Null if it is wrong, which is reported, or if it was not {@code named} and plainly is data. */
    @Nullable
    Test read(Path file, boolean named, Problems problems) {
        XmlElement root = finder.readRoot(file, "test", problems);
        if (root == null || !(named || looksLikeATest(root))) {
            return null;
        }
        if (!root.name().equals("test")) {
            problems.error(
                    root.position(),
                    "the root is <" + root.name()
                            + ">, and that of a test is <test>. Correct it, or keep packages in their own folder.");
            return null;
        }
        if (!root.namespace().isEmpty() && !root.namespace().equals(PackageFinder.NAMESPACE)) {
            problems.error(
                    root.position(), "a test has xmlns=\"" + PackageFinder.NAMESPACE + "\" or none. Correct it.");
        }
        RecordBinder records = new RecordBinder(catalog, outside, problems);
        TestFile test = records.bind(new Declaration<>(root, TestFile.class));
        if (test == null) {
            return null;
        }
        Map<String, Connection> connections = new HashMap<>();
        for (Declaration<Connection> declared : test.connections()) {
            Connection connection = records.bind(declared);
            if (declared.name() == null) {
                problems.error(
                        declared.element().position(),
                        declared.element().label() + ": it has no name. Give it that of the package's connection.");
            } else if (connection != null) {
                connections.put(declared.name(), connection);
            }
        }
        Path packageFile = packageOf(test.name().strip(), root, problems);
        return packageFile == null || problems.errorCount() > 0 ? null : new Test(test, connections, packageFile);
    }

    private static boolean looksLikeATest(XmlElement root) {
        return root.namespace().contains("tributary")
                || root.attributes().containsKey("package")
                || Wording.nearest(root.name(), List.of("test")).isPresent();
    }

    private @Nullable Path packageOf(String name, XmlElement root, Problems problems) {
        Map<String, Path> packages = new LinkedHashMap<>();
        for (Path file : Files.isDirectory(packageFolder) ? finder.xmlFilesIn(packageFolder) : List.<Path>of()) {
            packages.put(PackageFinder.nameOf(packageFolder.relativize(file)), file);
        }
        packages.remove("project");
        Path file = packages.get(PackageFinder.withoutExtension(name));
        if (file == null) {
            problems.error(
                    root.position(),
                    "test: there is no package " + Wording.quoted(name) + " in " + finder.shown(packageFolder) + ". "
                            + (packages.isEmpty()
                                    ? "Name the folder that holds the packages."
                                    : Wording.suggest(name, packages.keySet())));
        }
        return file;
    }
}
