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
    /** The columns that are repeated on each row. */
    final Projection passed;

    final Vector keys;
    final Schema schema;
    private final Schema input;
    private final Map<String, Value> values = new LinkedHashMap<>();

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
        int[] firstLiterals = new int[literals.slots.size()];

        for (int at = 0; at < sources.size(); at++) {
            int slot = literals.slotOf[at];
            if (!slots.contains(slot)) {
                firstLiterals[slots.size()] = at;
                slots.add(slot);
            }
            String name = targetOf(sources.get(at), element);
            String folded = name.toLowerCase(Locale.ROOT);
            Value value = widened(values.get(folded), name, input.column(indexes.get(at)), firstLiterals.length);
            if (value.sources[slots.indexOf(slot)] >= 0) {
                throw new Mistake("two columns go into " + name + " with the key " + Wording.quoted(texts.get(at))
                        + ". Remove one, or give it another key.");
            }
            value.sources[slots.indexOf(slot)] = indexes.get(at);
            values.put(folded, value);
        }
        keys = literals.values.gather(firstLiterals, firstLiterals.length);

        passed = Projection.of(
                input,
                IntStream.range(0, input.size())
                        .filter(column -> !indexes.contains(column))
                        .toArray());
        List<Column> added = new ArrayList<>(List.of(key));
        for (Value value : values.values()) {
            int[] columns =
                    Arrays.stream(value.sources).filter(source -> source >= 0).toArray();
            added.add(value.column.takenFrom(input.columnsAt(columns)));
        }
        schema = passed.schema().plus(added);
    }

    /** By value column and then by key. */
    Vector[][] valuesOf(Batch batch) {
        Vector none = Vector.allNull(batch.size());
        return values.values().stream()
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
