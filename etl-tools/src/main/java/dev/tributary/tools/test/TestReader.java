package dev.tributary.tools.test;

import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the files of tests, with the binder that reads packages. */
record TestReader(Job job, Problems problems) {
    /** Null if it is wrong, which is reported, or if it was not {@code named} and plainly is data. */
    @Nullable
    TestHarness read(Path file, boolean named) {
        XmlElement root = job.finder().readRoot(file, "test", problems);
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
        RecordBinder records =
                new RecordBinder(job.context().catalog(), job.context().mapper(), values(), problems);
        TestFile test = records.bind(new Declaration<>(root, TestFile.class));
        if (test == null) {
            return null;
        }
        Map<String, Connection> connections = new HashMap<>();
        for (Declaration<Connection> declared : test.connections()) {
            Connection connection = records.bind(declared);
            XmlElement element = declared.element();
            if (declared.name() == null) {
                problems.error(
                        element.position(),
                        element.label() + ": it has no name. Give it that of the package's connection.");
            } else if (connection != null) {
                connections.put(declared.name(), connection);
            }
        }
        Path packageFile = packageOf(test.name().strip(), root.position());
        return packageFile == null || problems.errorCount() > 0
                ? null
                : new TestHarness(test, connections, packageFile);
    }

    private static boolean looksLikeATest(XmlElement root) {
        return root.namespace().contains("tributary")
                || root.attributes().containsKey("package")
                || Wording.nearest(root.name(), List.of("test")).isPresent();
    }

    private VariableScope values() {
        Request request = job.request();
        VariableScope scope = new VariableScope(request.environment());
        BiConsumer<String, String> declare =
                (name, text) -> scope.put(name, Scope.Variable.constant(Type.STRING, text));
        request.fallbacks().forEach((name, given) -> declare.accept(name, given.text()));
        request.parameters().forEach(declare);
        request.properties().forEach(declare);
        job.finder().envValues().forEach((name, property) -> {
            try {
                if (!request.isDefined(name)) {
                    declare.accept(name, property.expandedIn(scope).text());
                }
            } catch (Mistake unfilled) {
                declare.accept(name, "");
                scope.withhold(name, "As it is, " + unfilled.getMessage());
            }
        });
        return scope;
    }

    private @Nullable Path packageOf(String name, Position test) {
        List<Path> given = job.request().paths();
        Path folder = job.request()
                .baseDirectory()
                .resolve(given.isEmpty() ? Path.of(Request.PACKAGE_FOLDER) : given.get(0))
                .normalize();
        Map<String, Path> packages = new LinkedHashMap<>();
        if (Files.isDirectory(folder)) {
            job.finder()
                    .xmlFilesIn(folder)
                    .forEach(file -> packages.put(PackageFinder.nameOf(folder.relativize(file)), file));
        }
        packages.remove("project");
        Path file = packages.get(PackageFinder.withoutExtension(name));
        if (file == null) {
            String fix = packages.isEmpty()
                    ? "Name the folder that holds the packages."
                    : Wording.suggest(name, packages.keySet());
            problems.error(
                    test,
                    "test: there is no package " + Wording.quoted(name) + " in "
                            + job.finder().shown(folder) + ". " + fix);
        }
        return file;
    }
}
