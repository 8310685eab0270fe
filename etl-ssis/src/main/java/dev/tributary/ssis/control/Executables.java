package dev.tributary.ssis.control;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.Place;
import java.util.List;
import java.util.Locale;

/** Converts tasks and containers. One that cannot be converted becomes {@code unsupported}, and the rest go on. */
public final class Executables {
    final Caches caches = new Caches();
    final Calls calls;

    public Executables(Calls calls) {
        this.calls = calls;
    }

    /** In lower case, without a namespace, a version or an assembly. */
    static String kind(Dts executable) {
        String type = typeOf(executable).replaceFirst("\\.\\d+$", "");
        if (executable.data().tag().equals("pipeline")) {
            return "pipeline";
        }
        return (type.matches("(?:Microsoft|SSIS|STOCK)[.:].*") ? type.replaceFirst(".*[.:]", "") : type)
                .toLowerCase(Locale.ROOT);
    }

    private static String typeOf(Dts executable) {
        return executable.get("ExecutableType", executable.get("CreationName")).split(",", 2)[0];
    }

    /** The tasks of a package, with its handlers last. */
    public List<Tag> convertPackage(Place place) {
        Dts root = place.node();
        if (root.is("EnableConfig") && !root.items("Configurations").isEmpty()) {
            place.note("SSIS read configurations that could replace the values here. Pass those with -D.");
        }
        if (root.is("SaveCheckpoints")) {
            place.note("SSIS kept checkpoints. Here a second run starts again from the first task.");
        }
        if (!root.items("LogProviders").isEmpty()) {
            place.note("SSIS's log providers are left out. A run prints its own log.");
        }
        List<Tag> tasks = place.document().takePending();
        try {
            Tag all = settle(place, new Tag("sequence").addAll(body(place)));
            tasks.addAll(place.document().takePending());
            tasks.addAll(all.values().allMatch(String::isEmpty) ? all.children() : List.of(all));
        } catch (Unconvertible failure) {
            tasks.add(new Tag("unsupported").set("was", "Package").text(failure.reason()));
        }
        return tasks;
    }

    /** The tasks of a container, in an order that keeps its constraints. */
    List<Tag> body(Place container) {
        List<Tag> waiting = container.document().takePending();
        List<Tag> tasks = new Constraints(container, executable -> convert(container.enter(executable))).arrange();
        waiting.forEach(container.document()::before);
        return tasks;
    }

    /** Notes and preparations, and last the task itself. */
    private List<Tag> convert(Place place) {
        Dts node = place.node();
        List<Tag> earlier = place.document().takePending();
        Tag task;
        try {
            task = settle(place, task(place)).set("description", Place.describe(node), "");
        } catch (Unconvertible failure) {
            place.document().takePending();
            task = new Tag("unsupported")
                    .set("was", kind(node).equals("scripttask") ? "Script Task" : typeOf(node))
                    .text(failure.reason());
        }
        List<Tag> all = place.document().takePending();
        earlier.forEach(place.document()::before);
        if (task.get("when").equals("false") || (task.kind().equals("unsupported") && node.is("Disabled"))) {
            all.clear();
            if (task.tree().anyMatch(tag -> tag.kind().equals("unsupported"))) {
                all.add(Tag.comment(
                        Place.NOTE + "This task was disabled, and cannot be converted, so it is left empty."));
                task = new Tag("sequence").set("when", "false");
            }
        }
        all.add(task.lead("name", Names.label(node.name())));
        return all;
    }

    /** Applies what every task and container has. */
    private Tag settle(Place place, Tag converted) {
        Dts node = place.node();
        Tag task = converted;
        if (node.items("Executables").isEmpty() && !task.kind().equals("dataflow")) {
            Passwords.refuseIn(task);
        }
        String forced = node.get("ForceExecutionResult", node.get("ForcedExecutionResult"));
        if (forced.equals("1")) {
            task = Handlers.container(task).add(new Tag("fail"));
        } else if (forced.matches("0|2")) {
            task.set("on-error", "handled");
        } else if (!node.get("MaxErrorCount", "1").equals("1")) {
            place.note("SSIS allowed more than one error in \"" + node.name()
                    + "\". Here the first fails it, unless a task has on-error=\"handled\".");
        }
        if (node.number("TransactionOption") == 2) {
            task = inTransaction(task, place);
        }
        task = Handlers.attach(task, place, this);
        String disable = place.takeExpression("Disable");
        if (!disable.isEmpty() || node.is("Disabled")) {
            task.set(
                    "when",
                    disable.isEmpty()
                            ? "false"
                            : "!(DT_BOOL)(" + place.expressions().translate(disable) + ")");
        }
        try {
            place.refuseOtherExpressions("");
        } catch (Unconvertible failure) {
            Tag gap = new Tag("unsupported").set("was", "Property expression").text(failure.reason());
            return new Tag("sequence")
                    .set("when", task.get("when"), "")
                    .add(gap)
                    .add(task.set("when", "", ""));
        }
        return task;
    }

    private static Tag inTransaction(Tag task, Place place) {
        List<String> connections = task.tree()
                .filter(tag -> !tag.kind().equals("send-mail"))
                .map(tag -> tag.get("connection"))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (connections.isEmpty()
                || task.kind().equals("sql")
                || (task.kind().equals("dataflow") && connections.size() == 1)) {
            return task;
        }
        if (connections.size() > 1
                || place.node().tree().stream()
                        .anyMatch(inner -> inner.tag().equals("Executable")
                                && inner.get("TransactionOption").equals("0"))) {
            return new Tag("sequence")
                    .add(
                            new Tag("unsupported")
                                    .set("was", "Transaction")
                                    .text(
                                            "It spans several connections, or some tasks stay out of it. Choose one connection for <sequence transaction>."))
                    .add(task);
        }
        return Handlers.container(task).set("transaction", connections.get(0));
    }

    private Tag task(Place place) {
        return switch (kind(place.node())) {
            case "pipeline" -> Pipeline.convert(place, caches);
            case "sequence" -> new Tag("sequence").addAll(body(place));
            case "foreachloop" -> Loops.foreach(place, this);
            case "forloop" -> Loops.counted(place, this);
            case "executesqltask" -> SqlTasks.execute(place, caches);
            case "bulkinserttask" -> SqlTasks.bulkInsert(place);
            case "expressiontask" ->
                place.expressions().assignment(place.node().data().get("Expression"));
            case "filesystemtask" -> SystemTasks.files(place);
            case "sendmailtask" -> SystemTasks.mail(place);
            case "executeprocess" -> SystemTasks.process(place);
            case "executepackagetask" -> calls.convert(place);
            case "scripttask" ->
                throw new Unconvertible(
                        "Its code is .NET. Write it again with <set> and other tasks, or in Java as a <script>.");
            default ->
                throw new Unconvertible(
                        "There is no such task here. Run a program with <exec>, or write it in Java as a <script>.");
        };
    }
}
