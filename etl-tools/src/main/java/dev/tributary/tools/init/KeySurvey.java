package dev.tributary.tools.init;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Wording;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Looks among a source's keys for what makes a join give more or fewer rows than its author expects. */
final class KeySurvey {
    private final List<Field> keys;
    private long repeated;
    private long padded;
    private String firstRepeated = "";
    private String firstPadded = "";

    KeySurvey(Draft source, List<Field> keys, Probe probe) {
        this.keys = keys;
        List<String> names = keys.stream().map(Field::name).toList();
        List<Tag> flow = new ArrayList<>(source.asFlow());
        flow.add(new Tag("aggregate")
                .set("group-by", names.stream().map(JoinDraft::quote).collect(joining(", ")))
                .add(new Tag("column")
                        .set("name", new UniqueNames(names).claim("rows"))
                        .text("count(*)")));
        probe.read(flow, groups -> IntStream.range(0, groups.size()).forEach(row -> add(groups, row)));
    }

    private void add(Batch groups, int row) {
        boolean isPadded = false;
        for (int key = 0; key < keys.size(); key++) {
            Vector values = groups.column(key);
            if (values.isNull(row)) {
                return;
            }
            isPadded |= keys.get(key).type().isText()
                    && Vector.lengthOf(Blanks.strip(values.bytes(), values.getLong(row))) < values.length(row);
        }
        if (isPadded && padded++ == 0) {
            firstPadded = shown(groups, row);
        }
        if (groups.column(keys.size()).getLong(row) > 1 && repeated++ == 0) {
            firstRepeated = shown(groups, row);
        }
    }

    private String shown(Batch groups, int row) {
        return IntStream.range(0, keys.size())
                .mapToObj(key ->
                        Wording.quoted(TextFormatter.of(keys.get(key).type()).toString(groups.column(key), row)))
                .collect(joining(", "));
    }

    /** Keys may repeat on the left of a join, as orders repeat their customer, so only {@code isRight} hears of that. */
    List<String> remarks(boolean isRight) {
        List<String> remarks = new ArrayList<>();
        if (isRight && repeated > 0) {
            remarks.add(
                    "It repeats " + Wording.count(repeated, "key") + ", such as " + firstRepeated
                            + ", so a row that matches comes out once for each repeat. If that is a fault, set unique=\"right\" on the join to stop the run.");
        }
        if (padded > 0) {
            remarks.add(
                    "It has " + Wording.count(padded, "key") + " with space at an end, such as " + firstPadded
                            + ", which the same text without it does not match. To join those, set trim=\"true\" on the column.");
        }
        return remarks;
    }
}
