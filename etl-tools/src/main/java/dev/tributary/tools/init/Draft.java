package dev.tributary.tools.init;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source as far as it is known. */
final class Draft {
    final String name;
    final List<Field> fields = new ArrayList<>();

    /** What the user should check. Each is a comment and a warning. */
    final List<String> remarks = new ArrayList<>();

    @Nullable
    RunFailure firstReject;

    private final String element;
    private final Map<String, String> attributes = new LinkedHashMap<>();

    Draft(String element, String name) {
        this.element = element;
        this.name = name;
    }

    Draft set(String attribute, @Nullable Object value) {
        attributes.compute(attribute, (key, earlier) -> value == null ? null : value.toString());
        return this;
    }

    /** One with the same attributes, columns and remarks. */
    Draft copy() {
        Draft copy = new Draft(element, name);
        copy.attributes.putAll(attributes);
        copy.fields.addAll(fields);
        copy.remarks.addAll(remarks);
        return copy;
    }

    boolean rejects() {
        return "redirect".equals(attributes.get("on-error"));
    }

    Tag toTag() {
        Tag tag = new Tag(element).set("name", name);
        attributes.forEach(tag::setLiteral);
        remarks.forEach(tag::remark);
        fields.forEach(field -> tag.add(field.toTag()));
        return tag;
    }

    @Nullable
    String get(String attribute) {
        return attributes.get(attribute);
    }

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    /** Components of which the last gives its good rows. */
    List<Tag> asFlow() {
        return rejects() ? List.of(new Tag("discard").set("input", name + ".error"), toTag()) : List.of(toTag());
    }

    /** Reads every row, so that none far down can break the types. */
    List<ColumnProfile> profile(Probe probe, Supplier<ColumnProfile> blank) {
        List<ColumnProfile> profiles =
                Stream.generate(blank).limit(fields.size()).toList();
        Draft lenient = has("path") && !has("on-error") ? copy().set("on-error", "redirect") : this;
        probe.read(lenient.asFlow(), batch -> {
            for (int column = 0; column < profiles.size(); column++) {
                if (fields.get(column).type().isText()) {
                    profiles.get(column).add(batch.column(column));
                }
            }
        });
        return profiles;
    }

    /** Gives each column, which is text so far, its type. */
    List<ColumnProfile> chooseTypes(Probe probe, Supplier<ColumnProfile> blank) {
        List<ColumnProfile> profiles = profile(probe, blank);
        for (int column = 0; column < profiles.size(); column++) {
            fields.set(column, profiles.get(column).choose(fields.get(column)));
            if (fields.get(column).type().isNumber() && profiles.get(column).hasDoubtfulDots()) {
                set("locale", "en-US");
            }
        }
        try {
            probe.read(List.of(toTag()), batch -> {});
        } catch (RunFailure failure) {
            setAsideBadRows(probe, failure);
        }
        return profiles;
    }

    /** Sends the rows that cannot be read even as text to the error output, and allows no more than there are now. */
    private void setAsideBadRows(Probe probe, RunFailure first) {
        firstReject = first;
        set("on-error", "redirect").set("max-errors", null);
        long[] count = {0};
        probe.read(
                List.of(
                        toTag(),
                        new Tag("discard"),
                        new Tag("select").set("input", name + ".error").set("columns", "*")),
                batch -> count[0] += batch.size());
        set("max-errors", count[0]);
        remarks.add(Wording.count(count[0], "row")
                + " cannot be read, and will go to a file of rejects; one more stops the run."
                + " The first is " + first.getMessage());
    }
}
