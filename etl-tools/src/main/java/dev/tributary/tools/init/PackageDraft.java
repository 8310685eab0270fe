package dev.tributary.tools.init;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.spec.Expanded;
import dev.tributary.storage.StoredFile;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Drafts a package from its sources. */
final class PackageDraft {
    private static final String OUT = "out";
    private static final String OUT_FOLDER = "target/etl";

    /** Without ".xml". */
    final String name;

    private final InitOptions options;
    private final List<XmlElement> shared;
    private final String ownConnection;
    private final UniqueNames components = new UniqueNames(List.of());
    private final Map<String, SourceSurvey> sources = new LinkedHashMap<>();

    /** No output has the name of an input, so no value of the parameter can make it replace one. */
    private final UniqueNames fileNames = new UniqueNames(List.of());

    /** {@code project} is the root of the project.xml that the package will be under, if there is one. */
    PackageDraft(InitOptions options, @Nullable XmlElement project) {
        this.options = options;
        shared = project == null ? List.of() : project.children();
        ownConnection = new UniqueNames(sharedNames(".*")).claim("db");
        options.sources().stream()
                .map(SourceSurvey::parse)
                .forEach(source -> sources.put(components.claim(source.slug()), source));
        name = options.nameOr(String.join("-", sources.keySet()));
    }

    /** The package without its data flows. Unless {@code withLogin}, its connection has only the URL. */
    Tag head(boolean withLogin) {
        Tag root = new Tag("package");
        if (!sharedNames("parameter").contains(OUT)) {
            root.add(new Tag("parameter").set("name", OUT).set("default", OUT_FOLDER));
        }
        InitOptions.Login login = withLogin ? options.login() : InitOptions.Login.NONE;
        String password = login.passwordVariable() == null ? null : "${env." + login.passwordVariable() + "}";
        Tag connection = new Tag("jdbc-connection")
                .set("name", ownConnection)
                .set("url", options.login().url())
                .setLiteral("user", login.user())
                .set("password", password)
                .setLiteral("server", login.server());
        return options.login().url() == null ? root : root.add(connection);
    }

    /** Reads the sources. {@code binder} is that of a running package made of the {@link #head}. */
    Tag draft(ElementBinder binder, Consumer<String> remarks) {
        List<Draft> drafts = new ArrayList<>();
        sources.forEach((component, source) -> drafts.add(survey(source, component, new Probe(binder))));
        Tag root = head(true);
        if (options.key() != null) {
            Tag flow = new Tag("dataflow").set("name", name);
            new JoinDraft(drafts.get(0), drafts.get(1), options.key()).addTo(flow, components);
            root.add(finish(flow, name, drafts, binder));
        } else {
            for (Draft source : drafts) {
                Tag flow = new Tag("dataflow").set("name", source.name).add(source.toTag());
                root.add(finish(flow, drafts.size() == 1 ? name : source.name, List.of(source), binder));
            }
        }
        drafts.forEach(source -> source.remarks.forEach(remark -> remarks.accept(source.name + ": " + remark)));
        return root;
    }

    private Tag finish(Tag flow, String stem, List<Draft> drafts, ElementBinder binder) {
        flow.apart().add(destination(null, stem + "-out", binder));
        drafts.stream()
                .filter(Draft::rejects)
                .forEach(source -> flow.add(destination(source.name + ".error", source.name + "-rejects", binder)));
        return flow;
    }

    private Tag destination(@Nullable String input, String stem, ElementBinder binder) {
        Expanded out =
                binder.scope().hasVariable(OUT) ? binder.scope().declared(OUT).text() : null;
        String folder = out == null ? OUT_FOLDER : out.text();
        String file;
        do {
            file = "/" + fileNames.claim(stem) + ".csv";
        } while (binder.environment().folder().locate(folder + file).status().exists());
        return new Tag("csv-destination").set("input", input).set("path", "${" + OUT + "}" + file);
    }

    private Draft survey(SourceSurvey source, String component, Probe probe) {
        if (source.isTable()) {
            return source.ofTable(
                    probe, component, source.part() == null ? connectionOf(source.place()) : source.part());
        }
        BaseFolder folder = probe.binder().environment().folder();
        List<StoredFile> files = new Glob(FilePath.parse(Expanded.of(source.place())), folder).findAtLeastOne();
        files.forEach(file ->
                List.of(file, file.real()).forEach(one -> fileNames.reserve(FilenameUtils.getBaseName(one.name()))));
        return source.ofFiles(probe, component, files, options);
    }

    private String connectionOf(String table) {
        List<String> known = options.login().url() != null ? List.of(ownConnection) : sharedNames("jdbc-connection");
        if (known.size() != 1) {
            throw new Mistake("the database of table " + table
                    + " is not known. Give --url (-Detl.url in Maven), or name a connection of project.xml as in table:"
                    + table + "@" + (known.isEmpty() ? "NAME" : known.get(0)) + ".");
        }
        return known.get(0);
    }

    private List<String> sharedNames(String elements) {
        return shared.stream()
                .filter(child -> child.name().matches(elements))
                .flatMap(child -> Stream.ofNullable(child.attributes().get("name")))
                .toList();
    }
}
