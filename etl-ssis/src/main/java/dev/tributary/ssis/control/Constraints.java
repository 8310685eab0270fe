package dev.tributary.ssis.control;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns the graph of a container into a list. A branch that nothing else leads into is nested under its condition, or
 * in {@code on-failure}. Where branches meet again, tasks record their outcome in a variable for others to test.
 */
final class Constraints {
    private final Place place;
    private final Function<Dts, List<Tag>> converter;
    private final List<Dts> tasks;
    private final List<Constraint> constraints;
    private final Set<Dts> done = new HashSet<>();
    private final Map<Dts, String> outcomes = new HashMap<>();
    private final Map<Dts, Tag> written = new HashMap<>();
    private final List<Tag> lateFailures = new ArrayList<>();

    Constraints(Place place, Function<Dts, List<Tag>> converter) {
        this.place = place;
        this.converter = converter;
        tasks = place.node().items("Executables");
        constraints = place.node().items("PrecedenceConstraints").stream()
                .map(constraint -> Constraint.of(constraint, tasks))
                .toList();
    }

    List<Tag> arrange() {
        List<Tag> list = new ArrayList<>();
        tasks.forEach(task -> visit(task, list));
        if (done.size() < tasks.size()) {
            throw new Unconvertible("Its precedence constraints run in a circle. Correct them in SSIS.");
        }
        list.addAll(lateFailures);
        return list;
    }

    /**
     * A failure that was passed over must still fail its container at the end, or what needs the container's success
     * would run, and so would a loop's next pass. A package has nothing after it.
     */
    private boolean failsWithItsTasks() {
        return Executables.kind(place.node()).matches("sequence|.*loop")
                && place.node().get("MaxErrorCount", "1").equals("1");
    }

    private List<Constraint> into(Dts task) {
        return constraints.stream()
                .filter(constraint -> constraint.to() == task)
                .toList();
    }

    private List<Constraint> outOf(Dts task) {
        return constraints.stream()
                .filter(constraint -> constraint.from() == task)
                .toList();
    }

    private void visit(Dts task, List<Tag> list) {
        List<Constraint> incoming = into(task);
        if (done.contains(task) || !incoming.stream().allMatch(constraint -> done.contains(constraint.from()))) {
            return;
        }
        List<String> conditions = incoming.stream()
                .map(constraint -> condition(constraint, list))
                .distinct()
                .toList();
        List<String> tests =
                conditions.stream().filter(condition -> !condition.isEmpty()).toList();
        boolean needsAll = incoming.stream().allMatch(Constraint::isRequired);
        String when = needsAll || tests.size() == conditions.size() ? join(tests, needsAll ? "and" : "or") : "";
        if (isTree(task)) {
            list.addAll(nest(task, when));
        } else {
            write(task, when, list);
            outOf(task).forEach(constraint -> visit(constraint.to(), list));
        }
    }

    private boolean isTree(Dts task) {
        return outOf(task).stream()
                .allMatch(constraint -> into(constraint.to()).size() == 1
                        && constraint.outcome() != Constraint.Outcome.COMPLETION
                        && !constraint.eitherSuffices()
                        && isTree(constraint.to()));
    }

    private List<Tag> nest(Dts task, String when) {
        done.add(task);
        List<Tag> list = new ArrayList<>(converter.apply(task));
        Tag onFailure = new Tag("on-failure");
        for (Constraint constraint : outOf(task)) {
            if (constraint.outcome() == Constraint.Outcome.FAILURE) {
                onFailure.addAll(nest(constraint.to(), expression(constraint, onFailure.children())));
            }
        }
        if (!onFailure.children().isEmpty()) {
            list.add(wrap(list.remove(list.size() - 1)).add(onFailure));
        }
        written.put(task, list.get(list.size() - 1));
        for (Constraint constraint : outOf(task)) {
            if (constraint.outcome() == Constraint.Outcome.SUCCESS) {
                list.addAll(nest(constraint.to(), expression(constraint, list)));
            }
        }
        return guard(list, when);
    }

    private void write(Dts task, String when, List<Tag> list) {
        done.add(task);
        List<Tag> own = new ArrayList<>(converter.apply(task));
        List<Constraint> outgoing = outOf(task);
        boolean goesOn = outgoing.stream().anyMatch(Constraint::survivesFailure);
        boolean failsLater = goesOn && failsWithItsTasks();
        boolean isAsked = !when.isEmpty()
                || failsLater
                || (goesOn
                        && outgoing.stream()
                                .anyMatch(constraint -> constraint.outcome() != Constraint.Outcome.COMPLETION));
        if (isAsked) {
            String variable = place.document()
                    .declare(Names.identifier(task.name()) + ".outcome", new Tag("variable").set("value", "skipped"));
            outcomes.put(task, variable);
            if (failsLater) {
                lateFailures.add(new Tag("fail")
                        .set("when", "@" + variable + " == 'failure'")
                        .set("message", Tag.literal("\"" + task.name() + "\" failed.")));
            }
            if (!when.isEmpty()
                    && place.outwards()
                            .anyMatch(outer -> Executables.kind(outer.node()).endsWith("loop"))) {
                list.add(Tag.assignment(variable, "'skipped'"));
            }
            own.add(own.size() - 1, Tag.assignment(variable, "'failure'"));
            own.add(Tag.assignment(variable, "'success'"));
        }
        Tag last = own.get(own.size() - 1);
        if (goesOn && isAsked) {
            own = new ArrayList<>(
                    List.of(new Tag("sequence").set("on-error", "continue").addAll(own)));
        } else if (goesOn && last.get("on-error").isEmpty()) {
            last.set("on-error", "continue");
        }
        list.addAll(guard(own, when));
        written.put(task, list.get(list.size() - 1));
    }

    private static Tag wrap(Tag task) {
        return task.get("when").isEmpty() ? Handlers.container(task) : new Tag("sequence").add(task);
    }

    private static List<Tag> guard(List<Tag> list, String when) {
        if (when.isEmpty()) {
            return list;
        }
        boolean isOne = list.stream().filter(tag -> !tag.kind().isEmpty()).count() == 1
                && list.get(list.size() - 1).get("when").isEmpty();
        List<Tag> guarded = isOne ? list : List.of(new Tag("sequence").addAll(list));
        guarded.get(guarded.size() - 1).set("when", when);
        return guarded;
    }

    /** Empty if it holds whenever the run gets that far. */
    private String condition(Constraint constraint, List<Tag> list) {
        String variable = outcomes.get(constraint.from());
        String ran = variable == null ? "" : "@" + variable + " != 'skipped'";
        String outcome = variable == null || constraint.outcome() == Constraint.Outcome.COMPLETION
                ? ran
                : "@" + variable + " == '" + constraint.outcome().name().toLowerCase(Locale.ROOT) + "'";
        String expression = expression(constraint, list);
        if (constraint.eitherSuffices()) {
            return outcome.isEmpty() ? "" : join(List.of(outcome, join(List.of(ran, expression), "and")), "or");
        }
        return join(List.of(outcome, expression), "and");
    }

    /** SSIS evaluates it as the earlier task ends. If a task since then sets one of its variables, its value is kept from then. */
    private String expression(Constraint constraint, List<Tag> list) {
        if (constraint.expression().isBlank()) {
            return "";
        }
        String text;
        try {
            text = place.expressions().translate(constraint.expression());
        } catch (Unconvertible failure) {
            list.add(new Tag("unsupported").set("was", "Precedence constraint").text(failure.reason()));
            return "false";
        }
        list.addAll(place.document().takePending());
        int after = list.indexOf(written.get(constraint.from())) + 1;
        Set<String> read = Pattern.compile("@([\\p{L}\\p{N}_.]+)")
                .matcher(text)
                .results()
                .map(name -> name.group(1))
                .collect(Collectors.toSet());
        boolean isChanged = list.stream()
                .skip(after)
                .flatMap(Tag::tree)
                .flatMap(tag -> Stream.of((tag.get("variable") + ", " + tag.get("into")).split(", ")))
                .anyMatch(read::contains);
        if (!isChanged) {
            return text;
        }
        String kept = place.document()
                .declare(
                        Names.identifier(constraint.to().name()) + ".wanted",
                        new Tag("variable").set("type", "boolean"));
        list.add(after, Tag.assignment(kept, text));
        return "@" + kept;
    }

    private static String join(List<String> conditions, String operator) {
        List<String> given =
                conditions.stream().filter(condition -> !condition.isEmpty()).toList();
        return given.stream()
                .map(condition -> given.size() > 1 && condition.matches("(?s).*(\\|\\||\\?| or | and ).*")
                        ? "(" + condition + ")"
                        : condition)
                .collect(joining(" " + operator + " "));
    }
}
