package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.Document;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The elements of one data flow as they are written, and what reads what. */
public final class Steps {
    private final List<Step> steps = new ArrayList<>();
    private final UniqueNames names = new UniqueNames(List.of());

    /** A helper is named only if something needs its name. */
    private record Step(Tag tag, boolean isHelper, List<String> reads, List<String> gives) {}

    public String claim(String name) {
        return names.claim(name.isBlank() ? "component" : Naming.label(name));
    }

    public void add(Tag tag, boolean isHelper, List<String> reads) {
        steps.add(new Step(tag, isHelper, reads, new ArrayList<>()));
    }

    /** Declares an output of an element that has been added, and returns its name. */
    public String output(Tag tag, String side) {
        String reference = tag.get("name") + (side.isEmpty() ? "" : "." + side);
        steps.stream().filter(step -> step.tag == tag).forEach(step -> step.gives.add(reference));
        return reference;
    }

    /** Keeps what the work adds, under the notes that it returns, unless that is {@link Unconvertible}. */
    void addAllOrNone(Supplier<List<Tag>> work) {
        int mark = steps.size();
        try {
            List<Tag> notes = work.get();
            steps.stream().skip(mark).forEach(step -> Document.writable(Passwords.refuseIn(step.tag)));
            steps.addAll(
                    mark,
                    notes.stream()
                            .map(note -> new Step(note, false, List.of(), List.of()))
                            .toList());
        } catch (Unconvertible failure) {
            steps.subList(mark, steps.size()).clear();
            throw failure;
        }
    }

    /** SSIS drops the rows of an output that has no path, so each gets a {@code discard}. */
    List<Tag> finish() {
        List<String> unread = new ArrayList<>();
        steps.forEach(step -> unread.addAll(step.gives));
        steps.forEach(step -> unread.removeAll(step.reads));
        unread.forEach(output -> add(new Tag("discard").set("input", output), false, List.of(output)));
        Set<String> named = new HashSet<>();
        String above = "";
        for (Step step : steps) {
            if (!above.isEmpty() && step.tag.get("input").equals(above) && step.reads.size() == 1) {
                step.tag.set("input", null);
            } else {
                step.reads.forEach(output -> named.add(output.split("\\.", 2)[0]));
            }
            above = step.tag.isComment() ? above : step.tag.get("name");
        }
        return steps.stream()
                .map(step ->
                        step.isHelper && !named.contains(step.tag.get("name")) ? step.tag.set("name", null) : step.tag)
                .toList();
    }
}
