package dev.tributary.tools.init.replication;

import static java.util.stream.Collectors.joining;

import dev.tributary.database.TableDirectory;
import dev.tributary.database.TableDirectory.Entry;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Binder;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts a package that replicates the database at one URL to that at another. */
public final class ReplicationDraft {
    private static final Pattern OPTION = Pattern.compile("(?<=[?&;(,:])(\\s*([\\w.-]+)\\s*=\\s*)");

    private final List<End> ends;
    private final UniqueNames taken;
    private final List<String> parameters = new ArrayList<>();

    /** Tries packages that are in no file. */
    public interface Trial {
        /** Checks one, and gives a binder that may use its connections. */
        Binder connecting(Tag root);

        /** The errors that validation with {@code --connect} finds. */
        List<String> errorsOf(Tag root);
    }

    /** {@code name} is that of its connection. */
    private record End(String name, LoginUrl login) {}

    /** {@code project} is the root of the project.xml that the package will be under, if there is one. */
    public ReplicationDraft(String from, String to, @Nullable XmlElement project) {
        taken = new UniqueNames(Stream.ofNullable(project)
                .flatMap(root -> root.children().stream())
                .flatMap(child -> Stream.ofNullable(child.attributes().get("name")))
                .toList());
        ends = List.of(
                new End(taken.claim("source"), LoginUrl.parse(from)),
                new End(taken.claim("target"), LoginUrl.parse(to)));
        if (source().login.url().equals(target().login.url())) {
            throw new Mistake("the two URLs are the same. Give that of the source, and then that of the target.");
        }
    }

    private End source() {
        return ends.get(0);
    }

    private End target() {
        return ends.get(1);
    }

    public String name() {
        return source().login.slug() + "-to-" + target().login.slug();
    }

    /** The parameters that a run must be given, once it has been drafted. */
    public List<String> parameters() {
        return parameters;
    }

    public Tag draft(Trial trial, Log log) {
        Tag root = new Tag("package");
        List<Tag> connections = new ArrayList<>();
        for (End end : ends) {
            // With the URL alone, checking a connection makes secrets only of those that are still in it.
            Tag bare = new LoginUrl(end.login.url(), null, null).toConnection(end.name);
            Secrets secrets = trial.connecting(new Tag("package").add(bare))
                    .environment()
                    .session()
                    .secrets();
            Tag connection = end.login.toConnection(end.name).set("url", withoutSecrets(end, secrets, root));
            connections.add(
                    end.login.hasSecret() ? connection.set("password", parameter(end, "password", root)) : connection);
        }
        Tag withLogins = new Tag("package")
                .addAll(ends.stream()
                        .map(end -> end.login.toConnection(end.name))
                        .toList());
        Binder binder = trial.connecting(withLogins);
        Tag task = new Tag("replicate")
                .set("name", "tables")
                .set("from", source().name)
                .set("to", target().name)
                .set("tables", "*");
        List<Entry> tables = survey(task, binder, log);
        List<String> warnings = new ArrayList<>();
        if (!tables.isEmpty() && lookAtTarget(tables, binder, warnings, log)) {
            trial.errorsOf(withLogins.add(task)).forEach(error -> warnings.add("A run would stop: " + error));
        }
        warnings.forEach(log::warning);
        warnings.stream().map(binder.environment().session().secrets()::hide).forEach(task::remark);
        return root.addAll(connections).add(task.apart());
    }

    /** A token, or the password of a key, stays where it is as a parameter. */
    private String withoutSecrets(End end, Secrets secrets, Tag root) {
        String url = end.login.url();
        StringBuilder rest = new StringBuilder();
        int from = 0;
        for (Matcher option = OPTION.matcher(url); option.find(Math.max(from, 1)); ) {
            int start = option.end();
            String secret = secrets.within(url).stream()
                    .filter(text -> url.startsWith(text, start) && !text.startsWith("${"))
                    .reduce("", (one, other) -> one.length() > other.length() ? one : other);
            rest.append(url, from, start)
                    .append(
                            secret.isEmpty()
                                    ? ""
                                    : parameter(end, option.group(2).toLowerCase(Locale.ROOT), root));
            from = start + secret.length();
        }
        String result = rest.append(url, from, url.length()).toString();
        String literal = result.replaceAll("\\$\\{[^}]*}", " ");
        if (!secrets.hide(literal).equals(literal)) {
            throw new Mistake("the URL of the " + end.name
                    + " has a secret that cannot be told from the rest. Write it as ${env.NAME}, in single quotes.");
        }
        return result;
    }

    private String parameter(End end, String what, Tag root) {
        String name = taken.claim(end.name + "." + what);
        String variable = name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        parameters.add(name);
        root.add(new Tag("parameter")
                .set("name", name)
                .set("secret", true)
                .remark("Pass -D" + name + "=..., or add default=\"${env." + variable + "}\"."));
        return "${" + name + "}";
    }

    /** Returns the tables that the task will copy; none if the source cannot be reached. */
    private List<Entry> survey(Tag task, Binder binder, Log log) {
        List<Entry> all;
        try {
            all = binder.connection(source().name, TableDirectory.class).tables(binder);
        } catch (RunFailure unreachable) {
            log.warning("The source's tables were not looked at: " + unreachable.reason());
            task.remark(CursorChoice.REPLACES);
            return List.of();
        }
        List<Entry> tables =
                all.stream().filter(table -> table.schema().isEmpty()).toList();
        List<String> schemas = all.stream()
                .map(Entry::schema)
                .filter(schema -> !schema.isEmpty())
                .distinct()
                .toList();
        if (all.isEmpty()) {
            throw new Mistake("the source has no tables. Check its URL, and what its user may see.");
        }
        if (tables.isEmpty()) {
            task.setLiteral(
                    "tables", schemas.stream().map(ReplicationDraft::allIn).collect(joining(", ")));
            log.info("Found " + Wording.count(all.size(), "table") + " in " + Wording.list(schemas) + ". "
                    + CursorChoice.REPLACES);
            task.remark(CursorChoice.REPLACES);
            return all;
        }
        log.info("Found " + Wording.count(tables.size(), "table") + ":");
        tables.forEach(table -> log.info("  " + table.name() + (table.hasKey() ? "" : " (no primary key)")));
        List<String> remarks = new ArrayList<>();
        if (!schemas.isEmpty()) {
            remarks.add("The tables in " + Wording.list(schemas) + " are left out. To copy them, add the like of "
                    + allIn(schemas.get(0)) + " to tables.");
        }
        CursorChoice choice = CursorChoice.of(tables);
        task.setLiteral("cursor", choice.cursor()).set("deletes", choice.cursor() == null ? null : true);
        remarks.add(choice.reason());
        if (choice.cursor() == null && source().login.url().startsWith("jdbc:postgresql:")) {
            remarks.add(
                    "cursor=\"log\" would follow the write-ahead log, which the server then keeps until a run reads it.");
        }
        remarks.forEach(log::info);
        remarks.forEach(task::remark);
        return tables;
    }

    private static String allIn(String schema) {
        return (schema.matches("\\w+") ? schema : "[" + schema.replace("]", "]]") + "]") + ".*";
    }

    /** Returns whether it answered. */
    private boolean lookAtTarget(List<Entry> tables, Binder binder, List<String> warnings, Log log) {
        List<String> shared;
        try {
            shared = binder.connection(target().name, TableDirectory.class).tables(binder).stream()
                    .filter(table -> table.schema().isEmpty())
                    .map(Entry::name)
                    .filter(name ->
                            tables.stream().anyMatch(table -> table.name().equalsIgnoreCase(name)))
                    .toList();
        } catch (RunFailure unreachable) {
            log.warning("The target's tables were not looked at: " + unreachable.reason());
            return false;
        } catch (Mistake yetToBeCreated) {
            return false;
        }
        if (!shared.isEmpty()) {
            warnings.add("The target already has " + Wording.list(shared)
                    + ", whose rows a run replaces with the source's. To keep them, set schema or exclude.");
        }
        return true;
    }
}
