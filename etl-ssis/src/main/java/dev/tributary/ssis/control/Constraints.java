package dev.tributary.ssis.control;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns the graph of a container into a list. A branch that nothing else leads into is nested under its condition, or
 * in {@code on-failure}. Where branches meet again, tasks record their outcome in a variable for others to test.
 */
final class Constraints {
    private static final Pattern VARIABLE = Pattern.compile("@([\\p{L}\\p{N}_.]+)");
    private static final int EXPRESSION_ONLY = 1;
    private static final int OUTCOME_ONLY = 2;
    private static final int EITHER = 4;

    private final DtsScope scope;
    private final Function<Dts, List<Tag>> converter;
    private final List<Dts> tasks;
    private final List<Constraint> constraints;
    private final Set<Dts> done = new HashSet<>();
    private final Map<Dts, String> outcomes = new HashMap<>();
    private final Map<Dts, Tag> written = new HashMap<>();
    private final List<Tag> lateFailures = new ArrayList<>();

    private enum Needs {
        SUCCESS,
        FAILURE,
        COMPLETION
    }

    /** {@code expression} is empty if only the outcome counts. */
    private record Constraint(Dts from, Dts to, Needs needs, String expression, boolean isEither, boolean isRequired) {}

    Constraints(DtsScope scope, Function<Dts, List<Tag>> converter) {
        this.scope = scope;
        this.converter = converter;
        tasks = scope.node().items("Executables");
        constraints = scope.node().items("PrecedenceConstraints").stream()
                .map(this::read)
                .toList();
    }

    private Constraint read(Dts link) {
        int mode = link.get("EvalOp").isEmpty() ? OUTCOME_ONLY : link.number("EvalOp");
        int value = mode == EXPRESSION_ONLY ? 2 : link.number("Value");
        Needs needs = value == 0 ? Needs.SUCCESS : value == 1 ? Needs.FAILURE : Needs.COMPLETION;
        String test = mode == OUTCOME_ONLY ? "" : link.get("Expression");
        return new Constraint(
                find(link.get("From")), find(link.get("To")), needs, test, mode == EITHER, link.is("LogicalAnd"));
    }

    private Dts find(String id) {
        return tasks.stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new Unconvertible("A precedence constraint names a task that is not there. Mend it in SSIS."));
    }

    List<Tag> arrange() {
        List<Tag> list = new ArrayList<>();
        tasks.forEach(task -> visit(task, list));
        refuseIf(done.size() < tasks.size(), "Its precedence constraints run in a circle. Correct them in SSIS.");
        list.addAll(lateFailures);
        return list;
    }

    private List<Constraint> into(Dts task) {
        return constraints.stream().filter(link -> link.to == task).toList();
    }

    private List<Constraint> outOf(Dts task) {
        return constraints.stream().filter(link -> link.from == task).toList();
    }

    private void visit(Dts task, List<Tag> list) {
        List<Constraint> incoming = into(task);
        if (done.contains(task) || !incoming.stream().allMatch(link -> done.contains(link.from))) {
            return;
        }
        List<String> conditions =
                incoming.stream().map(link -> condition(link, list)).distinct().toList();
        boolean needsAll = incoming.stream().allMatch(Constraint::isRequired);
        String when = needsAll || !conditions.contains("") ? join(conditions, needsAll ? "and" : "or") : "";
        if (isTree(task)) {
            list.addAll(nest(task, when));
        } else {
            write(task, when, list);
            outOf(task).forEach(link -> visit(link.to, list));
        }
    }

    private boolean isTree(Dts task) {
        return outOf(task).stream()
                .allMatch(link -> into(link.to).size() == 1
                        && link.needs != Needs.COMPLETION
                        && !link.isEither
                        && isTree(link.to));
    }

    private List<Tag> nest(Dts task, String when) {
        done.add(task);
        List<Tag> list = converter.apply(task);
        Tag onFailure = new Tag("on-failure");
        nestBranches(task, Needs.FAILURE, onFailure.children());
        if (!onFailure.children().isEmpty()) {
            Tag last = list.remove(list.size() - 1);
            list.add((last.get("when").isEmpty() ? EventHandlers.container(last) : new Tag("sequence").add(last))
                    .add(onFailure));
        }
        written.put(task, last(list));
        nestBranches(task, Needs.SUCCESS, list);
        return guard(list, when);
    }

    private void nestBranches(Dts task, Needs needs, List<Tag> list) {
        outOf(task).stream()
                .filter(link -> link.needs == needs)
                .forEach(link -> list.addAll(nest(link.to, expression(link, list))));
    }

    private void write(Dts task, String when, List<Tag> list) {
        done.add(task);
        List<Tag> own = converter.apply(task);
        boolean goesOn = outOf(task).stream().anyMatch(link -> link.needs != Needs.SUCCESS || link.isEither);
        // A failure that was passed over must still fail its container at the end, or what needs the container's
        // success would run, and so would a loop's next pass. A package has nothing after it.
        boolean failsLater = goesOn
                && Executables.kind(scope.node()).matches("sequence|.*loop")
                && scope.node().get("MaxErrorCount", "1").equals("1");
        if (!when.isEmpty()
                || failsLater
                || (goesOn && outOf(task).stream().anyMatch(link -> link.needs != Needs.COMPLETION))) {
            String variable =
                    scope.document().declare(task.name(), ".outcome", new Tag("variable").set("value", "skipped"));
            outcomes.put(task, variable);
            if (failsLater) {
                Tag fail = new Tag("fail").set("when", "@" + variable + " == 'failure'");
                lateFailures.add(fail.setLiteral("message", "\"" + task.name() + "\" failed."));
            }
            if (!when.isEmpty()
                    && scope.outwards()
                            .map(DtsScope::node)
                            .map(Executables::kind)
                            .anyMatch(kind -> kind.endsWith("loop"))) {
                list.add(Naming.assignment(variable, "'skipped'"));
            }
            own.add(own.size() - 1, Naming.assignment(variable, "'failure'"));
            own.add(Naming.assignment(variable, "'success'"));
            own = goesOn ? List.of(new Tag("sequence").addAll(own)) : own;
        }
        if (goesOn && last(own).get("on-error").isEmpty()) {
            last(own).set("on-error", "continue");
        }
        list.addAll(guard(own, when));
        written.put(task, last(list));
    }

    private static Tag last(List<Tag> list) {
        return list.get(list.size() - 1);
    }

    private static List<Tag> guard(List<Tag> list, String when) {
        if (when.isEmpty()) {
            return list;
        }
        boolean isOne = list.stream().filter(tag -> !tag.isComment()).count() == 1
                && last(list).get("when").isEmpty();
        List<Tag> guarded = isOne ? list : List.of(new Tag("sequence").addAll(list));
        last(guarded).set("when", when);
        return guarded;
    }

    /** Empty if it holds whenever the run gets that far. */
    private String condition(Constraint link, List<Tag> list) {
        String variable = outcomes.get(link.from);
        String ran = variable == null ? "" : "@" + variable + " != 'skipped'";
        String outcome = variable == null || link.needs == Needs.COMPLETION
                ? ran
                : "@" + variable + " == '" + link.needs.name().toLowerCase(Locale.ROOT) + "'";
        String expression = expression(link, list);
        if (link.isEither) {
            return outcome.isEmpty() ? "" : join(List.of(outcome, join(List.of(ran, expression), "and")), "or");
        }
        return join(List.of(outcome, expression), "and");
    }

    /** SSIS evaluates it as the earlier task ends. If a task since then sets one of its variables, its value is kept from then. */
    private String expression(Constraint link, List<Tag> list) {
        String text;
        try {
            text = link.expression.isBlank() ? "" : scope.expressions().translate(link.expression);
        } catch (Unconvertible failure) {
            list.add(failure.standInFor("Precedence constraint"));
            return "false";
        }
        list.addAll(text.isEmpty() ? List.of() : scope.document().takePending());
        int after = list.indexOf(written.get(link.from)) + 1;
        Set<String> read =
                VARIABLE.matcher(text).results().map(name -> name.group(1)).collect(toSet());
        if (list.stream()
                .skip(after)
                .flatMap(Tag::tree)
                .flatMap(tag -> Stream.of((tag.get("variable") + ", " + tag.get("into")).split(", ")))
                .noneMatch(read::contains)) {
            return text;
        }
        String kept = scope.document().declare(link.to.name(), ".wanted", new Tag("variable").set("type", "boolean"));
        list.add(after, Naming.assignment(kept, text));
        return "@" + kept;
    }

    private static String join(List<String> conditions, String operator) {
        List<String> given = conditions.stream().filter(test -> !test.isEmpty()).toList();
        return given.stream()
                .map(test ->
                        given.size() > 1 && test.matches("(?s).*(\\|\\||\\?| or | and ).*") ? "(" + test + ")" : test)
                .collect(joining(" " + operator + " "));
    }
}
