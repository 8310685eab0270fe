package dev.tributary.tools.init;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.spec.Expanded;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import dev.tributary.xml.XmlElement;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Drafts a package from its sources. */
public final class Starter {
    private static final String OUT = "out";
    private static final String OUT_FOLDER = "target/etl";

    private final InitOptions options;
    private final List<XmlElement> shared;
    private final String ownConnection;
    private final UniqueNames components = new UniqueNames(List.of());
    private final List<String> sourceNames;
    private final List<String> inputs = new ArrayList<>();

    /** {@code project} is the root of the project.xml that the package will be under, if there is one. */
    public Starter(InitOptions options, @Nullable XmlElement project) {
        this.options = options;
        shared = project == null ? List.of() : project.children();
        ownConnection = new UniqueNames(shared.stream()
                        .flatMap(child -> Stream.ofNullable(child.attributes().get("name")))
                        .toList())
                .claim("db");
        checkSources();
        sourceNames = options.sources().stream()
                .map(source -> {
                    TableSurvey table = TableSurvey.parse(source);
                    return components.claim(
                            slug(table == null ? FileSurvey.parse(source).title() : table.table()));
                })
                .toList();
    }

    /** What a file's or a table's name gives as the name of a component. */
    private static String slug(String text) {
        String slug = text.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_]+", "-")
                .replaceAll("^-|-$", "");
        return slug.isEmpty() ? "rows" : slug;
    }

    private void checkSources() {
        if (options.sources().isEmpty() || options.sources().stream().anyMatch(String::isBlank)) {
            throw new Mistake("a source is missing. Name a file, or a table as table:NAME.");
        }
        if (options.sources().stream().anyMatch(source -> source.startsWith("jdbc:"))) {
            throw new Mistake(
                    "a URL is not a source. Name the table as table:NAME, and give the URL as --url (-Detl.url in Maven).");
        }
        if (options.key() != null && options.sources().size() != 2) {
            throw new Mistake(
                    "a key joins two sources, not " + options.sources().size() + ". Name two, or leave the key out.");
        }
        InitOptions.Login login = options.login();
        if (!login.equals(InitOptions.Login.NONE) && (login.url() == null || !hasTables())) {
            throw new Mistake("a login needs a URL and a source written as table:NAME. Give both, or leave it out.");
        }
    }

    private boolean hasTables() {
        return options.sources().stream().anyMatch(source -> TableSurvey.parse(source) != null);
    }

    /** The package's name, without ".xml". */
    public String name() {
        String given = options.name();
        String name = given == null ? String.join("-", sourceNames) : given.replaceFirst("(?i)\\.xml$", "");
        if (!name.matches("[\\p{L}\\p{N}_][-\\p{L}\\p{N}_. ]*")) {
            throw new Mistake(Wording.quoted(name) + " cannot be a package's name. Use letters, digits and hyphens.");
        }
        return name.equalsIgnoreCase("project") ? name + "-load" : name;
    }

    /** The package without its data flows. Unless {@code withLogin}, its connection has only the URL. */
    public Tag head(boolean withLogin) {
        Tag root = new Tag("package");
        if (sharedNames("parameter").noneMatch(OUT::equals)) {
            root.add(new Tag("parameter").set("name", OUT).set("default", OUT_FOLDER));
        }
        InitOptions.Login login = options.login();
        if (login.url() != null) {
            Tag connection =
                    new Tag("jdbc-connection").set("name", ownConnection).set("url", login.url());
            if (withLogin) {
                connection
                        .setLiteral("user", login.user())
                        .set(
                                "password",
                                login.passwordVariable() == null ? null : "${env." + login.passwordVariable() + "}")
                        .setLiteral("server", login.server());
            }
            root.add(connection);
        }
        return root;
    }

    /** Reads the sources. {@code binder} is that of a running package made of the {@link #head}. */
    public Tag draft(ElementBinder binder, Consumer<String> remarks) {
        List<Draft> sources = new ArrayList<>();
        for (String source : options.sources()) {
            sources.add(survey(source, sourceNames.get(sources.size()), new Probe(binder)));
        }
        Tag root = head(true);
        UniqueNames outputs = new UniqueNames(inputs);
        BiFunction<String, String, Tag> destination = (input, stem) -> new Tag("csv-destination")
                .set("input", input.isEmpty() ? null : input)
                .set("path", "${" + OUT + "}/" + freeFile(stem, outputs, binder));
        if (options.key() != null) {
            Tag flow = new Tag("dataflow").set("name", name()).apart();
            JoinDraft join = new JoinDraft(sources.get(0), sources.get(1), options.key());
            join.surveyKeys(new Probe(binder));
            join.addTo(flow, components);
            root.add(finish(flow, name(), sources, destination));
        } else {
            for (Draft source : sources) {
                Tag flow = new Tag("dataflow").set("name", source.name).apart().add(source.toTag());
                root.add(finish(flow, sources.size() == 1 ? name() : source.name, List.of(source), destination));
            }
        }
        sources.forEach(source -> source.remarks.forEach(remark -> remarks.accept(source.name + ": " + remark)));
        return root;
    }

    private static Tag finish(Tag flow, String stem, List<Draft> sources, BiFunction<String, String, Tag> destination) {
        flow.add(destination.apply("", stem + "-out"));
        sources.stream()
                .filter(Draft::rejects)
                .forEach(source -> flow.add(destination.apply(source.name + ".error", source.name + "-rejects")));
        return flow;
    }

    /** No input has this name, so no value of the parameter can make the output replace one. */
    private static String freeFile(String stem, UniqueNames outputs, ElementBinder binder) {
        Expanded out =
                binder.scope().hasVariable(OUT) ? binder.scope().declared(OUT).text() : null;
        String file;
        do {
            file = outputs.claim(stem) + ".csv";
        } while (Files.exists(
                binder.environment().folder().resolve((out == null ? OUT_FOLDER : out.text()) + "/" + file)));
        return file;
    }

    private Draft survey(String source, String name, Probe probe) {
        TableSurvey table = TableSurvey.parse(source);
        if (table != null) {
            return table.draft(probe, name, connectionOf(table));
        }
        FileSurvey files = FileSurvey.parse(source);
        for (Glob.Match match : files.files(probe)) {
            Stream.of(match.file(), FilePath.identity(match.file()))
                    .forEach(file -> inputs.add(FilenameUtils.getBaseName(file.toString())));
        }
        return files.draft(probe, name, options);
    }

    private String connectionOf(TableSurvey table) {
        if (table.connection() != null) {
            return table.connection();
        }
        List<String> known = options.login().url() != null
                ? List.of(ownConnection)
                : sharedNames("jdbc-connection").toList();
        if (known.size() != 1) {
            throw new Mistake("the database of table " + table.table()
                    + " is not known. Give --url (-Detl.url in Maven), or name a connection of project.xml as in table:"
                    + table.table() + "@" + (known.isEmpty() ? "NAME" : known.get(0)) + ".");
        }
        return known.get(0);
    }

    private Stream<String> sharedNames(String element) {
        return shared.stream()
                .filter(child -> child.name().equals(element))
                .flatMap(child -> Stream.ofNullable(child.attributes().get("name")));
    }
}
