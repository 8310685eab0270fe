package dev.tributary.ssis;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.ssis.control.Executables;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.Document;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.xml.Tag;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns the files of one project into the text of packages. It opens nothing that they name. */
final class ProjectConverter {
    private static final String NAMESPACE = "urn:tributary:package:1";
    private static final int OLDEST_FORMAT = 6;

    private final ProjectFiles files;
    private final List<String> refusals;
    private final Set<String> called = new HashSet<>();

    /** {@code refusals} is told why each file that gives no package could not be read. */
    ProjectConverter(ProjectFiles files, List<String> refusals) {
        this.files = files;
        this.refusals = refusals;
    }

    /** Adds its files to the results, by their paths. */
    void convert(Path target, Map<Path, Tag> results) {
        List<Dts> shared = new ArrayList<>();
        files.shared().forEach(source -> attempt(source, shared::add));
        DtsScope project = DtsScope.ofProject(shared);
        Map<String, Tag> packages = new TreeMap<>();
        files.packages()
                .forEach((name, source) -> attempt(source, root -> packages.put(name, convert(name, root, project))));
        Path folder = target.resolve(files.folder());
        packages.forEach((name, root) -> {
            root.set("standalone", !called.contains(name), true);
            results.put(folder.resolve(name + (name.equalsIgnoreCase("project") ? "_package" : "") + ".xml"), root);
        });
        List<Tag> declarations = project.document().declarations();
        if (!declarations.isEmpty() && !packages.isEmpty()) {
            results.put(folder.resolve("project.xml"), finish(new Tag("project").addAll(declarations)));
        }
    }

    private void attempt(ProjectFiles.Source source, Consumer<Dts> use) {
        try {
            use.accept(source.read());
        } catch (Unconvertible refusal) {
            refusals.add(source + ": " + refusal.reason());
        } catch (OutOfMemoryError full) {
            refusals.add(source + ": the Java heap is too small for this file. Raise -Xmx (in MAVEN_OPTS for Maven).");
        } catch (IOException failure) {
            refusals.add(RunFailure.cannot("read " + source, failure).reason());
        }
    }

    private Tag convert(String name, Dts root, DtsScope project) {
        refuseIf(
                root.tag().equals("EncryptedData"),
                "it is encrypted. Save it in SSIS with the protection level DontSaveSensitive.");
        refuseIf(!root.tag().equals("Executable"), "it is not an SSIS package. Check the file.");
        refuseIf(
                root.number("PackageFormatVersion") < OLDEST_FORMAT,
                "it has package format " + root.get("PackageFormatVersion", "1")
                        + ", from before SSIS 2012. Upgrade it by opening it in a later Visual Studio, and import that.");
        Document document = new Document(name, List.of(root), project.document());
        List<Tag> tasks = new Executables(this::call).convertPackage(new DtsScope(project, document, root));
        Tag converted = new Tag("package").set("description", Document.describe(root), "");
        return finish(converted.addAll(document.declarations()).addAll(tasks));
    }

    private String call(String file) {
        String name = files.packages().keySet().stream()
                .filter(own -> (own + ".dtsx").equalsIgnoreCase(file.replaceFirst(".*[\\\\/]", "")))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new Unconvertible("It runs " + file
                        + ", which is not among this project's imported packages. Import them together."));
        called.add(name);
        return name;
    }

    /** Sets containers apart from their neighbours with empty lines, and at the top each kind of element. */
    private static Tag finish(Tag root) {
        root.tree().filter(parent -> !parent.kind().equals("dataflow")).forEach(parent -> {
            for (int at = 1; at < parent.children().size(); at++) {
                Tag before = parent.children().get(at - 1);
                Tag child = parent.children().get(at);
                boolean areLeaves =
                        child.children().isEmpty() && before.children().isEmpty();
                if (!before.isComment()
                        && (!areLeaves || (parent == root && !before.kind().equals(child.kind())))) {
                    child.apart();
                }
            }
        });
        return Document.writable(root.lead("xmlns", NAMESPACE));
    }
}
