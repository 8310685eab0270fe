package dev.tributary.tools.test;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.BindingHarness;
import dev.tributary.binding.ElementBinder;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Batch;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.element.Declaration;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Mail;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Operator;
import dev.tributary.tools.preview.Intake;
import dev.tributary.tools.preview.Target;
import dev.tributary.xml.Tag;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The harness of a test: what the package finds in the place of sources, servers, mail and programs. Safe for any thread. */
public final class Stage implements BindingHarness {
    private static final String MAIL_SERVER = "smtp-connection";

    private final TestFile test;
    private final Map<String, Connection> connections;
    private final Problems faults = new Problems();
    private final Map<Position, Given> givens = new HashMap<>();
    final List<Watched> watched = new ArrayList<>();
    final List<Mail> sent = new CopyOnWriteArrayList<>();
    final List<List<String>> commands = new CopyOnWriteArrayList<>();

    record Watched(ExpectRows expectation, Target target, SeenRows rows) {}

    /** {@code connections} are the test's own, by name. */
    public Stage(TestFile test, Map<String, Connection> connections) {
        this.test = test;
        this.connections = connections;
    }

    /** What is wrong with the test itself. It is kept apart, so that no handler and no expected failure can hide it. */
    public synchronized List<Problem> faults() {
        return faults.errors();
    }

    /** Null, after noting why, if the test's element at that place is wrong. */
    <T> @Nullable T attempt(Position element, String label, Supplier<T> work) {
        try {
            return work.get();
        } catch (Mistake mistake) {
            mistake.messages().forEach(message -> fault(element, label + ": " + message));
        } catch (RunFailure failure) {
            fault(element, label + ": " + failure.reason());
        }
        return null;
    }

    private synchronized void fault(@Nullable Position position, String message) {
        faults.error(position, message);
    }

    /** Finds the components that the test names, in the package and those that it calls. */
    public void aimAt(List<XmlElement> packages) {
        for (Given given : test.givens()) {
            attempt(given.position(), "given", () -> {
                Target target = Target.find(given.source(), packages);
                if (!target.component().name().endsWith("-source")
                        || !target.output().isEmpty()) {
                    throw new Mistake(Wording.quoted(given.source())
                            + " is not a source. Give the rows to a source that feeds it.");
                }
                if (givens.put(target.component().position(), given) != null) {
                    throw new Mistake(target.component().label() + " has been given rows already. Remove one.");
                }
                return target;
            });
        }
        for (ExpectRows expect : test.rows()) {
            SeenRows rows = new SeenRows(WrittenRows.parse(expect.text(), expect.position()), expect.order());
            attempt(
                    expect.position(),
                    "expect",
                    () -> watched.add(new Watched(expect, Target.find(expect.at(), packages), rows)));
        }
    }

    /** Puts the test's files in the scratch folder. */
    public void furnish(BaseFolder project, ElementBinder root) {
        test.copies()
                .forEach(copy -> attempt(copy.position(), "copy", () -> {
                    copy.write(project, root);
                    return copy;
                }));
        test.files()
                .forEach(file -> attempt(file.position(), "file", () -> {
                    file.write(root);
                    return file;
                }));
    }

    @Override
    public <T> @Nullable T recordOf(Declaration<T> declaration, ElementBinder binder) {
        XmlElement element = declaration.element();
        Class<?> type = declaration.type();
        if (type != null && Connection.class.isAssignableFrom(type)) {
            if (element.name().equals(MAIL_SERVER)) {
                Tag nowhere =
                        new Tag(MAIL_SERVER).set("host", "captured.invalid").set("tls", "none");
                return binder.records()
                        .bind(new Declaration<>(nowhere.toElement(element.position()), declaration.type()));
            }
            Connection own = connections.get(declaration.name());
            return type.isInstance(own) ? declaration.standIn(requireNonNull(own)) : null;
        }
        Given given = givens.get(element.position());
        if (given != null && type != null) {
            return declaration.standIn((Component) flow -> flow.require(
                    attempt(given.position(), "given", () -> given.bind(element, ElementBinder.of(flow)))));
        }
        T record = binder.records().bind(declaration);
        return record instanceof Component && isWatchedInPlaceOfServer(element, binder)
                ? declaration.standIn((Component) flow -> swallow(element, ElementBinder.of(flow)))
                : record;
    }

    private boolean isWatchedInPlaceOfServer(XmlElement element, ElementBinder binder) {
        String connection = element.attributes().get("connection");
        return connection != null
                && Intake.isOfWriter(element)
                && watched.stream()
                        .anyMatch(one ->
                                one.target.isAt(element) && one.target.output().isEmpty())
                && !connections.containsKey(binder.scope().expand(connection).text());
    }

    /** A writer that takes every row and refuses none. */
    private static Node swallow(XmlElement element, ElementBinder binder) {
        Port rows = binder.resolve(Intake.of(element, binder).input());
        return binder.require(binder.records().bindCommon(element, ErrorOptions.class))
                .addOutput(Node.builder().reading(rows), rows.schema(), rows.ordering())
                .runBy(context -> new Operator() {
                    @Override
                    public void accept(int input, Batch batch) {}
                });
    }

    @Override
    public List<Node> watch(XmlElement component, Node node, Map<String, Port> outputs, ElementBinder binder) {
        return watched.stream()
                .filter(one -> one.target.isAt(component))
                .flatMap(one -> Stream.ofNullable(attempt(
                        one.expectation.position(),
                        "expect",
                        () -> one.target.output().isEmpty() && Intake.standsFor(component)
                                ? one.rows.watch(
                                        node.inputs().get(0).port(),
                                        Intake.of(component, binder).columns())
                                : one.rows.watch(one.target.portIn(outputs), Columns.parse(Columns.ALL)))))
                .toList();
    }

    @Override
    public void admit(Declaration<Connection> connection, ElementBinder user) {
        Connection own = connections.get(connection.name());
        if (connection.element().name().equals(MAIL_SERVER) || (own != null && own.getClass() == connection.type())) {
            return;
        }
        String refusal = "a test reaches no server unless it supplies the connection. Add <"
                + connection.element().name() + " name=\""
                + connection.name() + "\" .../> to the test"
                + (user.isComponent()
                        ? ", or else <given> rows for a source and <expect> them at a destination."
                        : ".");
        if (!user.isRunning()) {
            // The test may never come this way.
            throw RunFailure.other(refusal);
        }
        fault(user.position(), user.label() + ": " + refusal);
        throw new Mistake(refusal);
    }

    @Override
    public String adviceOnUnset(String parameter) {
        return "Add <parameter name=\"" + parameter + "\" value=\"...\"/> to the test.";
    }

    @Override
    public boolean captures(Record message) {
        if (message instanceof Mail mail) {
            sent.add(mail);
        }
        return true;
    }

    @Override
    public boolean waitsBetweenTries() {
        return false;
    }

    @Override
    public Exit standInFor(String program, List<String> arguments) {
        commands.add(List.of(program, String.join(" ", arguments)));
        for (TestFile.Program standIn : test.programs()) {
            if (standIn.name().equals(program)) {
                return new Exit(standIn.status(), String.join("\n", Block.linesOf(standIn.text())), "");
            }
        }
        String refusal = "a test starts no program. Add <program name=" + Wording.quoted(program)
                + "/> to the test, to stand in for it.";
        fault(null, refusal);
        // Final, so that it is not tried again.
        throw RunFailure.other(refusal).partlyDone("");
    }
}
