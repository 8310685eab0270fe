package dev.tributary.ssis.flow;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The elements of one data flow as they are written, and what reads what. */
final class Steps {
    private final List<Step> steps = new ArrayList<>();
    private final UniqueNames names = new UniqueNames(List.of());

    /** A helper is named only if something needs its name. */
    private record Step(Tag tag, boolean isHelper, List<String> reads, List<String> gives) {}

    String claim(String name) {
        return names.claim(name.isBlank() ? "component" : Names.label(name));
    }

    void add(Tag tag, boolean isHelper, List<String> reads) {
        steps.add(new Step(tag, isHelper, reads, new ArrayList<>()));
    }

    /** Declares an output of an element that has been added, and returns its name. */
    String output(Tag tag, String side) {
        String reference = tag.get("name") + (side.isEmpty() ? "" : "." + side);
        steps.stream().filter(step -> step.tag == tag).forEach(step -> step.gives.add(reference));
        return reference;
    }

    int size() {
        return steps.size();
    }

    Stream<Tag> since(int mark) {
        return steps.stream().skip(mark).map(Step::tag);
    }

    void undo(int mark) {
        steps.subList(mark, steps.size()).clear();
    }

    void insert(int mark, List<Tag> notes) {
        steps.addAll(
                mark,
                notes.stream()
                        .map(note -> new Step(note, false, List.of(), List.of()))
                        .toList());
    }

    /** SSIS drops the rows of an output that has no path, so each gets a {@code discard}. */
    List<Tag> finish() {
        Set<String> read = steps.stream().flatMap(step -> step.reads.stream()).collect(Collectors.toSet());
        steps.stream()
                .flatMap(step -> step.gives.stream())
                .filter(output -> !read.contains(output))
                .toList()
                .forEach(output -> add(new Tag("discard").set("input", output), false, List.of(output)));
        Set<String> named = new HashSet<>();
        String above = "";
        for (Step step : steps) {
            if (!above.isEmpty() && step.tag.get("input").equals(above) && step.reads.size() == 1) {
                step.tag.set("input", "", "");
            } else {
                step.reads.forEach(output -> named.add(output.split("\\.", 2)[0]));
            }
            above = step.tag.kind().isEmpty() ? above : step.tag.get("name");
        }
        steps.stream()
                .filter(step -> step.isHelper && !named.contains(step.tag.get("name")))
                .forEach(step -> step.tag.set("name", "", ""));
        return steps.stream().map(Step::tag).toList();
    }
}
