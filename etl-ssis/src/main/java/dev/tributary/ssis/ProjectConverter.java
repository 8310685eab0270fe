package dev.tributary.ssis;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.ssis.control.Calls;
import dev.tributary.ssis.control.Executables;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Document;
import dev.tributary.ssis.scope.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns the files of one project into the text of packages. It opens nothing that they name. */
final class ProjectConverter {
    private static final String NAMESPACE = "urn:tributary:package:1";
    private static final int OLDEST_FORMAT = 6;

    private final ProjectFiles files;
    private final Map<Path, Tag> results = new TreeMap<>();
    private final List<String> refusals = new ArrayList<>();

    ProjectConverter(ProjectFiles files) {
        this.files = files;
        List<Dts> shared = new ArrayList<>();
        files.shared().forEach(source -> attempt(source, shared::add));
        Document document = new Document("project", shared, null);
        Place project = Place.project(
                document,
                shared.stream()
                        .filter(file -> file.tag().equals("Parameters"))
                        .findFirst()
                        .orElse(Dts.ABSENT),
                shared.stream()
                        .filter(file -> file.tag().equals("ConnectionManager"))
                        .toList());
        Calls calls = new Calls(files.packages().keySet());
        files.packages()
                .forEach((name, source) ->
                        attempt(source, root -> results.put(pathOf(name), convert(name, root, project, calls))));
        files.packages().keySet().stream()
                .filter(calls::isCalled)
                .map(name -> results.get(pathOf(name)))
                .filter(Objects::nonNull)
                .forEach(called -> called.set("standalone", false));
        if (!document.declarations().isEmpty() && !results.isEmpty()) {
            results.put(
                    files.folder().resolve("project.xml"),
                    new Tag("project").set("xmlns", NAMESPACE).addAll(document.declarations()));
        }
    }

    /** By their paths below the target. */
    Map<Path, Tag> results() {
        return results;
    }

    /** Why each of the other files could not be read. */
    List<String> refusals() {
        return refusals;
    }

    private Path pathOf(String name) {
        return files.folder().resolve(name + (name.equalsIgnoreCase("project") ? "_package" : "") + ".xml");
    }

    private void attempt(ProjectFiles.Source source, Consumer<Dts> use) {
        try {
            use.accept(source.read());
        } catch (Unconvertible refusal) {
            refusals.add(source + ": " + refusal.reason());
        } catch (OutOfMemoryError full) {
            refusals.add(source + ": the Java heap is too small for this file. Raise -Xmx (in MAVEN_OPTS for Maven).");
        } catch (IOException failure) {
            refusals.add(
                    String.valueOf(RunFailure.cannot("read " + source, failure).getMessage()));
        }
    }

    private static Tag convert(String name, Dts root, Place project, Calls calls) {
        if (root.tag().equals("EncryptedData")) {
            throw new Unconvertible("it is encrypted. Save it in SSIS with the protection level DontSaveSensitive.");
        }
        if (!root.tag().equals("Executable")) {
            throw new Unconvertible("it is not an SSIS package. Check the file.");
        }
        if (root.number("PackageFormatVersion") < OLDEST_FORMAT) {
            throw new Unconvertible("it has package format " + root.get("PackageFormatVersion", "1")
                    + ", from before SSIS 2012. Upgrade it by opening it in a later Visual Studio, and import that.");
        }
        Document document = new Document(name, List.of(root), project.document());
        List<Tag> tasks = new Executables(calls).convertPackage(project.enterPackage(document, root));
        return new Tag("package")
                .set("xmlns", NAMESPACE)
                .set("description", Place.describe(root), "")
                .addAll(document.declarations())
                .addAll(tasks);
    }
}
