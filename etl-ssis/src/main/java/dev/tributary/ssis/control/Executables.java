package dev.tributary.ssis.control;

import dev.tributary.ssis.component.Components;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Document;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.xml.Tag;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Converts tasks and containers. One that cannot be converted becomes {@code unsupported}, and the rest go on. */
public final class Executables {
    final Caches caches = new Caches();
    private final UnaryOperator<String> callable;

    /** {@code callable} gives the name of the project's package in a file, or throws if there is none. */
    public Executables(UnaryOperator<String> callable) {
        this.callable = callable;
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
        return executable.typeName("ExecutableType", executable.get("CreationName"));
    }

    /** The tasks of a package, with its handlers last. */
    public List<Tag> convertPackage(DtsScope scope) {
        Dts root = scope.node();
        if (root.is("EnableConfig") && !root.items("Configurations").isEmpty()) {
            scope.note("SSIS read configurations that could replace the values here. Pass those with -D.");
        }
        if (root.is("SaveCheckpoints")) {
            scope.note("SSIS kept checkpoints. Here a second run starts again from the first task.");
        }
        if (!root.items("LogProviders").isEmpty()) {
            scope.note("SSIS's log providers are left out. A run prints its own log.");
        }
        List<Tag> tasks = scope.document().takePending();
        try {
            Tag all = settle(scope, new Tag("sequence").addAll(body(scope)));
            tasks.addAll(scope.document().takePending());
            tasks.addAll(all.values().allMatch(String::isEmpty) ? all.children() : List.of(all));
        } catch (Unconvertible failure) {
            tasks.add(failure.standInFor("Package"));
        }
        return tasks;
    }

    /** The tasks of a container, in an order that keeps its constraints. */
    List<Tag> body(DtsScope container) {
        List<Tag> waiting = container.document().takePending();
        List<Tag> tasks = new Constraints(container, executable -> convert(container.enter(executable))).arrange();
        waiting.forEach(container.document()::before);
        return tasks;
    }

    /** Notes and preparations, and last the task itself. */
    private List<Tag> convert(DtsScope scope) {
        Dts node = scope.node();
        List<Tag> earlier = scope.document().takePending();
        Tag task;
        try {
            task = Document.writable(settle(scope, task(scope))).set("description", Document.describe(node), "");
        } catch (Unconvertible failure) {
            scope.document().takePending();
            task = failure.standInFor(kind(node).equals("scripttask") ? "Script Task" : typeOf(node));
        }
        List<Tag> all = scope.document().takePending();
        earlier.forEach(scope.document()::before);
        if (task.get("when").equals("false") || (task.kind().equals("unsupported") && node.is("Disabled"))) {
            all.clear();
            if (task.tree().anyMatch(tag -> tag.kind().equals("unsupported"))) {
                all.add(Document.note("This task was disabled, and cannot be converted, so it is left empty."));
                task = new Tag("sequence").set("when", "false");
            }
        }
        all.add(task.lead("name", Naming.label(node.name())));
        return all;
    }

    /** Applies what every task and container has. */
    private Tag settle(DtsScope scope, Tag converted) {
        Dts node = scope.node();
        Tag task = converted;
        if (node.items("Executables").isEmpty() && !task.kind().equals("dataflow")) {
            Passwords.refuseIn(task);
        }
        String forced = node.get("ForceExecutionResult", node.get("ForcedExecutionResult"));
        if (forced.equals("1")) {
            task = EventHandlers.container(task).add(new Tag("fail"));
        } else if (forced.matches("0|2")) {
            task.set("on-error", "handled");
        } else if (!node.get("MaxErrorCount", "1").equals("1")) {
            scope.note("SSIS allowed more than one error in \"" + node.name()
                    + "\". Here the first fails it, unless a task has on-error=\"handled\".");
        }
        if (node.number("TransactionOption") == 2) {
            task = inTransaction(task, scope);
        }
        task = EventHandlers.attach(task, scope, this);
        String disable = scope.takeExpression("Disable");
        if (!disable.isEmpty() || node.is("Disabled")) {
            String test = disable.isEmpty() ? null : scope.expressions().translate(disable);
            task.set("when", test == null ? "false" : "!(DT_BOOL)(" + test + ")");
        }
        try {
            scope.refuseOtherExpressions("");
        } catch (Unconvertible failure) {
            Tag both = new Tag("sequence").set("when", task.get("when"), "");
            return both.add(failure.standInFor("Property expression")).add(task.set("when", null));
        }
        return task;
    }

    private static Tag inTransaction(Tag task, DtsScope scope) {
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
        boolean someStayOut = scope.node()
                .tree()
                .anyMatch(inner -> inner.tag().equals("Executable")
                        && inner.get("TransactionOption").equals("0"));
        if (connections.size() > 1 || someStayOut) {
            var spread = new Unconvertible(
                    "It spans several connections, or some tasks stay out of it. Choose one connection for <sequence transaction>.");
            return new Tag("sequence").add(spread.standInFor("Transaction")).add(task);
        }
        return EventHandlers.container(task).set("transaction", connections.get(0));
    }

    private Tag task(DtsScope scope) {
        StockTasks tasks = new StockTasks(scope, scope.node().data());
        return switch (kind(scope.node())) {
            case "pipeline" -> new Pipeline(scope, caches, Components::convert).convert();
            case "sequence" -> new Tag("sequence").addAll(body(scope));
            case "foreachloop" -> new Loops(scope, this).foreach();
            case "forloop" -> new Loops(scope, this).counted();
            case "executesqltask" -> new ExecuteSql(scope).convert(caches);
            case "bulkinserttask" -> tasks.bulkInsert();
            case "expressiontask" -> scope.expressions().assignment(tasks.data().get("Expression"));
            case "filesystemtask" -> tasks.fileSystem();
            case "sendmailtask" -> tasks.sendMail();
            case "executeprocess" -> tasks.executeProcess();
            case "executepackagetask" -> tasks.executePackage(callable);
            case "scripttask" ->
                throw new Unconvertible(
                        "Its code is .NET. Write it again with <set> and other tasks, or in Java as a <script>.");
            default ->
                throw new Unconvertible(
                        "There is no such task here. Run a program with <exec>, or write it in Java as a <script>.");
        };
    }
}
