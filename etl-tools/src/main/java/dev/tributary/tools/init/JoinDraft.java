package dev.tributary.tools.init;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.ListLexer;
import dev.tributary.tools.init.columns.DraftColumn;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sorts and the join of two sources. */
final class JoinDraft {
    private final Side left;
    private final Side right;

    /** {@code keys} are the indexes of its key columns. */
    private record Side(Draft source, List<Integer> keys) {
        void addKey(String name) {
            List<String> names = source.names();
            keys.add(IntStream.range(0, names.size())
                    .filter(column -> names.get(column).equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new Mistake(source.name + " has no column " + Wording.quoted(name)
                            + " for the key. " + Wording.suggest(name, names)
                            + " Keys with different names are written \"First = Second\".")));
        }

        boolean has(String name) {
            return source.names().stream().anyMatch(name::equalsIgnoreCase);
        }

        DraftColumn key(int at) {
            return source.fields.get(keys.get(at));
        }

        void readAsText(int at) {
            if (!key(at).type().isText()) {
                source.fields.set(
                        keys.get(at), key(at).as(Type.STRING, "Text, to agree with the key that it is joined to."));
            }
        }

        /** Adds the source and its sort, and returns the name of that. */
        String addSorted(Tag flow, UniqueNames components) {
            String name = components.claim(source.name + "-sorted");
            String by = listOf(keys.stream().map(source.fields::get).toList());
            flow.add(source.toTag().apart())
                    .add(new Tag("sort").set("name", name).set("by", by));
            return name;
        }
    }

    /** Gives each pair of keys types that agree. */
    JoinDraft(Draft first, Draft second, String key) {
        left = new Side(first, new ArrayList<>());
        right = new Side(second, new ArrayList<>());
        // One name need not be in brackets, which a shell would have to be told to leave alone.
        ListLexer.items(left.has(key.strip()) ? quote(key.strip()) : key, item -> {
            String name = item.name().written();
            left.addKey(name);
            right.addKey(item.symbol('=') ? item.name().written() : name);
            return name;
        });
        for (int at = 0; at < left.keys.size(); at++) {
            Type there = left.key(at).type();
            Type here = right.key(at).type();
            if (Conversion.common(there, here).isEmpty()) {
                left.readAsText(at);
                right.readAsText(at);
                second.remarks.add("The key " + right.key(at).name() + " is " + here.withArticle() + " here and "
                        + there.withArticle() + " in " + first.name
                        + ", so both are read as text and match only where they are spelt alike: 007 is not 7.");
            }
        }
    }

    void addTo(Tag flow, UniqueNames components) {
        surveyKeys(left);
        surveyKeys(right);
        String leftSorted = left.addSorted(flow, components);
        String rightSorted = right.addSorted(flow, components);
        StringJoiner on = new StringJoiner(", ");
        Set<Integer> merged = new HashSet<>();
        for (int at = 0; at < left.keys.size(); at++) {
            boolean hasOneName =
                    left.key(at).name().equalsIgnoreCase(right.key(at).name());
            on.add(quote(left.key(at).name())
                    + (hasOneName ? "" : " = " + quote(right.key(at).name())));
            if (hasOneName) {
                merged.add(right.keys.get(at));
            }
        }
        flow.add(new Tag("merge-join")
                .apart()
                .remark("A left join keeps every row of " + left.source.name
                        + ". With type=\"inner\", only those that match stay.")
                .set("name", components.claim("joined"))
                .set("left", leftSorted)
                .set("right", rightSorted)
                .set("type", "left")
                .set("on", on)
                .set("columns", columnsWithout(merged)));
    }

    /** Null if no names clash. */
    private @Nullable String columnsWithout(Set<Integer> merged) {
        List<String> all = right.source.names();
        List<String> added = IntStream.range(0, all.size())
                .filter(at -> !merged.contains(at))
                .mapToObj(all::get)
                .toList();
        UniqueNames taken = new UniqueNames(
                Stream.concat(left.source.names().stream(), all.stream()).toList());
        String prefix = right.source.name.replace('-', '_') + "_";
        String items = added.stream()
                .map(name ->
                        ", right." + quote(name) + (left.has(name) ? " as " + quote(taken.claim(prefix + name)) : ""))
                .collect(joining());
        return added.stream().anyMatch(left::has) ? "left.*" + items : null;
    }

    /** Looks for what makes a join give more or fewer rows than its author expects. A table may be of any size, and is left unread. */
    private void surveyKeys(Side side) {
        if (side.source.get("path") == null) {
            return;
        }
        List<DraftColumn> keys =
                side.keys.stream().distinct().map(side.source.fields::get).toList();
        Tag count =
                Tag.column(new UniqueNames(side.source.names()).claim("rows")).text("count(*)");
        Finding repeated = new Finding(keys);
        Finding padded = new Finding(keys);
        side.source.read(
                groups -> {
                    for (int row = 0; row < groups.size(); row++) {
                        boolean isPadded = false;
                        boolean hasNull = false;
                        for (int key = 0; key < keys.size(); key++) {
                            Vector values = groups.column(key);
                            hasNull |= values.isNull(row);
                            isPadded |= !hasNull
                                    && keys.get(key).type().isText()
                                    && Vector.lengthOf(Blanks.strip(values.bytes(), values.getLong(row)))
                                            < values.length(row);
                        }
                        padded.noteIf(!hasNull && isPadded, groups, row);
                        repeated.noteIf(!hasNull && groups.column(keys.size()).getLong(row) > 1, groups, row);
                    }
                },
                new Tag("aggregate").set("group-by", listOf(keys)).add(count));
        // Keys may repeat on the left of a join, as orders repeat their customer.
        if (side.equals(right) && repeated.count > 0) {
            side.source.remarks.add(
                    "It repeats " + Wording.count(repeated.count, "key") + ", such as " + repeated.first
                            + ", so a row that matches comes out once for each repeat. If that is a fault, set unique=\"right\" on the join to stop the run.");
        }
        if (padded.count > 0) {
            side.source.remarks.add(
                    "It has " + Wording.count(padded.count, "key") + " with space at an end, such as " + padded.first
                            + ", which the same text without it does not match. To join those, set trim=\"true\" on the column.");
        }
    }

    /** How many keys have some flaw, and the first of them. */
    private static final class Finding {
        private final List<DraftColumn> keys;
        private final StringJoiner first = new StringJoiner(", ");
        private long count;

        Finding(List<DraftColumn> keys) {
            this.keys = keys;
        }

        void noteIf(boolean hasFlaw, Batch groups, int row) {
            if (hasFlaw && count++ == 0) {
                for (int key = 0; key < keys.size(); key++) {
                    first.add(Wording.quoted(
                            TextFormatter.of(keys.get(key).type()).toString(groups.column(key), row)));
                }
            }
        }
    }

    private static String listOf(List<DraftColumn> columns) {
        return columns.stream().map(column -> quote(column.name())).collect(joining(", "));
    }

    private static String quote(String name) {
        return name.matches("(?is)(left|right)\\..*") ? "[" + name.replace("]", "]]") + "]" : ListLexer.quote(name);
    }
}
