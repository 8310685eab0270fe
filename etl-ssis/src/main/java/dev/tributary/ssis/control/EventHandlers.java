package dev.tributary.ssis.control;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Event handlers. */
final class EventHandlers {
    private EventHandlers() {}

    /** The task as a sequence that can take handlers. */
    static Tag container(Tag task) {
        boolean isOpen = task.kind().equals("sequence")
                && task.children().stream().noneMatch(child -> child.kind().startsWith("on-"));
        return isOpen ? task : new Tag("sequence").add(task);
    }

    static Tag attach(Tag task, DtsScope scope, Executables executables) {
        List<Tag> first = new ArrayList<>();
        boolean stopsHere = false;
        Tag onSuccess = new Tag("on-success");
        Tag onFailure = new Tag("on-failure");
        for (Dts handler : handlersOf(scope)) {
            String event = handler.get("EventName");
            if (event.matches("OnError|OnTaskFailed")) {
                onFailure.addAll(executables.body(scope.enter(handler)));
                stopsHere |= !propagates(handler);
            } else if (!event.matches("OnPreExecute|OnPostExecute")) {
                var unknown =
                        new Unconvertible("There is no such event here. Move its work into a task, or remove it.");
                first.add(unknown.standInFor(event + " handler"));
            }
        }
        for (Dts handler : reachedBy("OnPreExecute", scope)) {
            first.addAll(executables.body(scope.enter(handler)));
        }
        for (Dts handler : reachedBy("OnPostExecute", scope)) {
            onSuccess.addAll(executables.body(scope.enter(handler)));
            onFailure.addAll(executables.body(scope.enter(handler)));
        }
        List<Tag> last = new ArrayList<>(List.of(onSuccess, onFailure));
        last.removeIf(handler -> handler.children().isEmpty());
        if (first.isEmpty() && last.isEmpty()) {
            return task;
        }
        Tag around = container(task);
        around.children().addAll(0, first);
        if (stopsHere) {
            around.set("on-error", "handled");
            scope.note(
                    "The error does not propagate, so the tasks after this one run even if it fails. In SSIS, those that needed its success did not.");
        }
        return around.addAll(last);
    }

    private static List<Dts> handlersOf(DtsScope scope) {
        return scope.node().items("EventHandlers").stream()
                .filter(handler -> !scope.node().is("DisableEventHandlers")
                        && !handler.is("Disabled")
                        && !handler.items("Executables").isEmpty())
                .toList();
    }

    /** An event climbs from its source through the containers round it, and runs the handler of each. */
    private static List<Dts> reachedBy(String event, DtsScope source) {
        List<Dts> reached = new ArrayList<>();
        Stream<DtsScope> owners =
                source.outwards().takeWhile(one -> one.node().tag().equals("Executable"));
        for (DtsScope owner : owners.toList()) {
            for (Dts handler : handlersOf(owner)) {
                if (!handler.get("EventName").equals(event) || (owner != source && isOnlyForOwner(handler))) {
                    continue;
                }
                if (owner != source) {
                    source.note("SSIS ran the " + event + " handler of \""
                            + owner.node().name() + "\" for each task within too,"
                            + " so it is repeated. Remove the copies that you do not need.");
                }
                reached.add(handler);
                if (!propagates(handler)) {
                    return reached;
                }
            }
        }
        return reached;
    }

    private static boolean propagates(Dts handler) {
        return handler.items("Variables").stream()
                .noneMatch(variable -> variable.name().equals("Propagate")
                        && variable.child("VariableValue").text().matches("(?i)0|false"));
    }

    /** Whether it begins by testing that the event is the package's own. */
    private static boolean isOnlyForOwner(Dts handler) {
        return handler.id().startsWith("Package.EventHandlers")
                && handler.items("PrecedenceConstraints").stream()
                        .map(constraint -> DtsExpressions.variablesIn(constraint.get("Expression")))
                        .anyMatch(read -> read.containsAll(List.of("SourceID", "PackageID"))
                                || read.containsAll(List.of("SourceName", "PackageName")));
    }
}
