package dev.tributary.component.pivot;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which input column gives each value column its value, for each key. */
final class UnpivotPlan {
    private final Schema input;
    private final Projection passed;
    private final Vector keys;
    private final List<Value> values;
    private final Schema schema;

    /** {@code sources} has an input column for each key, or -1. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Value(Column column, int[] sources) {}

    UnpivotPlan(Unpivot element, Schema input, List<Unpivot.Source> sources) {
        this.input = input;
        List<Integer> indexes = Mistake.mapAll(sources, source -> input.indexOf(source.name()));
        List<String> texts = IntStream.range(0, sources.size())
                .mapToObj(at -> Objects.requireNonNullElse(
                        sources.get(at).key(), input.column(indexes.get(at)).name()))
                .toList();
        if (!element.keyType().isText() && texts.stream().anyMatch(String::isBlank)) {
            throw new Mistake("an empty key is not " + element.keyType().withArticle() + ". Give each column a key.");
        }
        Column key = new Column(element.key(), element.keyType(), true);
        KeyLiterals literals = new KeyLiterals(key, Collation.BINARY, texts);

        // Keys and value columns come in the order in which they are first written.
        List<Integer> slots = new ArrayList<>();
        int[] firstLiterals = new int[literals.slotCount()];
        Map<String, Value> byName = new LinkedHashMap<>();
        for (int at = 0; at < sources.size(); at++) {
            int slot = literals.slotOfLiteral(at);
            if (!slots.contains(slot)) {
                firstLiterals[slots.size()] = at;
                slots.add(slot);
            }
            String name = targetOf(sources.get(at), element);
            String folded = name.toLowerCase(Locale.ROOT);
            Value value = widened(byName.get(folded), name, input.column(indexes.get(at)), firstLiterals.length);
            if (value.sources[slots.indexOf(slot)] >= 0) {
                throw new Mistake("two columns go into " + name + " with the key " + Wording.quoted(texts.get(at))
                        + ". Remove one, or give it another key.");
            }
            value.sources[slots.indexOf(slot)] = indexes.get(at);
            byName.put(folded, value);
        }
        keys = literals.values().gather(firstLiterals, firstLiterals.length);
        values = List.copyOf(byName.values());
        List<Integer> others = IntStream.range(0, input.size())
                .boxed()
                .filter(column -> !indexes.contains(column))
                .toList();
        passed = new Projection(
                others, new Schema(others.stream().map(input::column).toList()));
        schema = passed.schema()
                .plus(List.of(key))
                .plus(values.stream()
                        .map(value -> value.column.takenFrom(input.columnsAt(Arrays.stream(value.sources)
                                .filter(source -> source >= 0)
                                .toArray())))
                        .toList());
    }

    Schema schema() {
        return schema;
    }

    /** The columns that are repeated on each row. */
    Projection passed() {
        return passed;
    }

    Vector keys() {
        return keys;
    }

    /** By value column and then by key. */
    Vector[][] valuesOf(Batch batch) {
        Vector none = Vector.allNull(batch.size());
        return values.stream()
                .map(value -> Arrays.stream(value.sources)
                        .mapToObj(source -> source < 0
                                ? none
                                : Conversion.widen(batch.column(source), input.type(source), value.column.type()))
                        .toArray(Vector[]::new))
                .toArray(Vector[][]::new);
    }

    private static String targetOf(Unpivot.Source source, Unpivot element) {
        String target = source.into() != null ? source.into() : element.value();
        if (target == null) {
            throw new Mistake(
                    "nothing says where the values of \"" + source.name() + "\" go. Add value=\"...\" to the unpivot.");
        }
        return target;
    }

    private static Value widened(@Nullable Value soFar, String name, Column source, int keyCount) {
        if (soFar == null) {
            int[] none = new int[keyCount];
            Arrays.fill(none, -1);
            return new Value(new Column(name, source.type()), none);
        }
        Type type = Conversion.common(soFar.column.type(), source.type())
                .orElseThrow(() -> new Mistake(source.name() + " is "
                        + source.type().withArticle() + ", but the columns before it make " + name + " "
                        + soFar.column.type().withArticle() + ". Give them one type with <convert>."));
        return new Value(new Column(soFar.column.name(), type), soFar.sources);
    }
}
