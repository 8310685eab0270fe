package dev.tributary.tools.init;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import dev.tributary.data.convert.Conversion;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.ListLexer;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sorts and the join of two sources. */
final class JoinDraft {
    private final Draft left;
    private final Draft right;
    private final List<Pair> keys;

    private record Pair(int left, int right) {}

    /** Gives each pair of keys types that agree. */
    JoinDraft(Draft left, Draft right, String key) {
        this.left = left;
        this.right = right;
        // One name need not be in brackets, which a shell would have to be told to leave alone.
        boolean isOneName = left.fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(key.strip()));
        keys = ListLexer.items(isOneName ? quote(key.strip()) : key, item -> {
            String name = item.name().written();
            return new Pair(
                    find(left, name), find(right, item.symbol('=') ? item.name().written() : name));
        });
        keys.forEach(this::agree);
    }

    private static int find(Draft source, String name) {
        List<String> names = source.fields.stream().map(Field::name).toList();
        return IntStream.range(0, names.size())
                .filter(column -> names.get(column).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Mistake(source.name + " has no column " + Wording.quoted(name) + " for the key. "
                        + Wording.suggest(name, names) + " Keys with different names are written \"First = Second\"."));
    }

    private void agree(Pair pair) {
        Field first = left.fields.get(pair.left);
        Field second = right.fields.get(pair.right);
        if (Conversion.common(first.type(), second.type()).isEmpty()) {
            String why = "Text, to agree with the key that it is joined to.";
            left.fields.set(pair.left, first.type().isText() ? first : first.as(Type.STRING, why));
            right.fields.set(pair.right, second.type().isText() ? second : second.as(Type.STRING, why));
            right.remarks.add(
                    "The key " + second.name() + " is " + second.type().withArticle() + " here and "
                            + first.type().withArticle() + " in " + left.name
                            + ", so both are read as text and match only where they are spelt alike: 007 is not 7.");
        }
    }

    /** A table is left unread, since it may be of any size. */
    void surveyKeys(Probe probe) {
        surveyKeys(left, Pair::left, false, probe);
        surveyKeys(right, Pair::right, true, probe);
    }

    private void surveyKeys(Draft source, ToIntFunction<Pair> side, boolean isRight, Probe probe) {
        if (source.has("path")) {
            List<Field> own = keys.stream()
                    .map(pair -> source.fields.get(side.applyAsInt(pair)))
                    .distinct()
                    .toList();
            source.remarks.addAll(new KeySurvey(source, own, probe).remarks(isRight));
        }
    }

    /** Adds a source and its sort, and returns the name of that. */
    private String addSorted(Tag flow, Draft source, ToIntFunction<Pair> side, UniqueNames components) {
        String name = components.claim(source.name + "-sorted");
        String by = keys.stream()
                .map(pair -> quote(source.fields.get(side.applyAsInt(pair)).name()))
                .collect(joining(", "));
        flow.add(source.toTag().apart()).add(new Tag("sort").set("name", name).set("by", by));
        return name;
    }

    void addTo(Tag flow, UniqueNames components) {
        String leftSorted = addSorted(flow, left, Pair::left, components);
        String rightSorted = addSorted(flow, right, Pair::right, components);
        flow.add(new Tag("merge-join")
                .apart()
                .remark("A left join keeps every row of " + left.name
                        + ". With type=\"inner\", only those that match stay.")
                .set("name", components.claim("joined"))
                .set("left", leftSorted)
                .set("right", rightSorted)
                .set("type", "left")
                .set("on", keys.stream().map(this::condition).collect(joining(", ")))
                .set("columns", columns()));
    }

    private String condition(Pair pair) {
        String first = quote(left.fields.get(pair.left).name());
        return hasOneName(pair)
                ? first
                : first + " = " + quote(right.fields.get(pair.right).name());
    }

    private boolean hasOneName(Pair pair) {
        return left.fields
                .get(pair.left)
                .name()
                .equalsIgnoreCase(right.fields.get(pair.right).name());
    }

    /** Null if no names clash. */
    private @Nullable String columns() {
        UniqueNames taken = new UniqueNames(Stream.concat(left.fields.stream(), right.fields.stream())
                .map(Field::name)
                .toList());
        List<String> items = new ArrayList<>(List.of("left.*"));
        boolean anyClash = false;
        for (int index = 0; index < right.fields.size(); index++) {
            int column = index;
            String name = right.fields.get(column).name();
            if (keys.stream().noneMatch(pair -> pair.right == column && hasOneName(pair))) {
                boolean clashes =
                        left.fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
                items.add("right." + quote(name)
                        + (clashes ? " as " + quote(taken.claim(right.name.replace('-', '_') + "_" + name)) : ""));
                anyClash |= clashes;
            }
        }
        return anyClash ? String.join(", ", items) : null;
    }

    static String quote(String name) {
        return name.matches("(?is)(left|right)\\..*") ? "[" + name.replace("]", "]]") + "]" : ListLexer.quote(name);
    }
}
