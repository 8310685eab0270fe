package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.database.Padding;
import dev.tributary.database.ReferenceTable;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.KeyPairs;
import dev.tributary.plan.ListLexer;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lookup, bound: which columns match, and which are added. Safe for any thread. */
final class LookupPlan {
    /** The column of an answer that holds its {@link Places place}. */
    static final int PLACE = 0;

    /** The column of an answer that is NULL for no match, empty for a match, and else says which rows conflict. */
    static final int OUTCOME = 1;

    /** Where the added columns begin in an answer. */
    static final int ADDED = 2;

    final Port input;
    final Port reference;
    final List<KeyPairs.Pair> keys;
    final Collation collation;
    final @Nullable Validity validity;
    final Projection added;
    final Duplicates duplicates;
    final Places places;
    private final List<Integer> addedSources;
    private final List<Integer> paddedKeys;
    private final boolean nullsEqual;
    private final KeyEncoder inputKeys;
    private final KeyEncoder referenceKeys;

    /** {@code paddedKeys} are the input's columns that are matched with a CHAR(n). */
    LookupPlan(Lookup lookup, Port input, Port reference, List<Integer> paddedKeys) {
        this.paddedKeys = paddedKeys;
        this.input = input;
        this.reference = reference;
        keys = lookup.on().resolve(input, reference);
        collation = lookup.collation();
        validity = lookup.validity().resolve(input, reference);
        duplicates = lookup.duplicates();
        places = new Places(validity != null);
        Columns chosen = lookup.columns().spelledOut(reference.schema(), matchedColumns(keys, validity));
        added = chosen.resolve(reference.schema());
        addedSources = chosen.items().stream()
                .map(item -> reference.schema().indexOf(item.source().written()))
                .toList();
        nullsEqual = lookup.nullsEqual();
        inputKeys = encoder(input.schema(), KeyPairs.Pair::left);
        referenceKeys = encoder(reference.schema(), KeyPairs.Pair::right);
        Mistake.throwIfAnyAboutColumns(added.schema().names().stream()
                .filter(name -> input.schema().find(name) >= 0)
                .map(name -> "\"" + input.name() + "\" already has a column \"" + name
                        + "\". Leave it out of columns, or rename it there: columns=\"" + ListLexer.quote(name) + " as "
                        + ListLexer.quote("Reference_" + name) + "\".")
                .toList());
    }

    ReferenceTable.Match match() {
        return new ReferenceTable.Match(input.schema(), reference.schema(), keys, collation, usedColumns());
    }

    Distribution distribution() {
        return new Distribution.ByReference(rows -> inputKeys.encode(withoutPadding(rows)), referenceKeys::encode);
    }

    List<Type> answerTypes() {
        return Stream.concat(Stream.of(Type.BINARY, Type.STRING), added.schema().types().stream())
                .toList();
    }

    /** The place that each input row asks about. One with a NULL has a key that no answer has. */
    Vector questionsOf(Batch asking) {
        Batch rows = withoutPadding(asking);
        if (validity == null) {
            return inputKeys.encode(rows);
        }
        Vector moments = validity.at().of(rows);
        if (!moments.mayHaveNulls()) {
            return places.of(inputKeys.encode(rows), moments);
        }
        int[] dated = new int[rows.size()];
        Arrays.setAll(dated, row -> moments.isNull(row) ? -1 : row);
        return places.of(inputKeys.encode(rows.gather(dated, dated.length)), moments);
    }

    /** Beside a CHAR(n), the spaces that end a key do not count. */
    Batch withoutPadding(Batch rows) {
        if (paddedKeys.isEmpty()) {
            return rows;
        }
        Vector[] columns = new Vector[rows.width()];
        Arrays.setAll(columns, at -> paddedKeys.contains(at) ? Padding.removeFrom(rows.column(at)) : rows.column(at));
        return new Batch(rows.size(), columns);
    }

    /** The place at which each reference row begins to hold. */
    Vector placesOf(Batch referenceRows) {
        Vector encoded = referenceKeys.encode(referenceRows);
        return validity == null ? encoded : places.of(encoded, validity.from().of(referenceRows));
    }

    /** No row matches a NULL key, or a version that ends before it has begun. */
    Batch withoutUnmatchable(Batch batch) {
        boolean[] nullKeys = nullsEqual ? null : referenceKeys.nullKeys(batch);
        Vector ends =
                validity == null || validity.to() == null ? null : validity.to().of(batch);
        if (nullKeys == null && ends == null) {
            return batch;
        }
        Vector starts = validity == null ? null : validity.from().of(batch);
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < kept.length; row++) {
            long start = starts == null || starts.isNull(row) ? Places.ALWAYS : starts.getLong(row);
            boolean empty = ends != null && !ends.isNull(row) && ends.getLong(row) <= start;
            if (!empty && (nullKeys == null || !nullKeys[row])) {
                kept[count++] = row;
            }
        }
        return batch.gather(kept, count);
    }

    Batch addedOf(Batch answers) {
        return answers.select(ADDED, answers.width());
    }

    /** The input's columns that say what a row asks for. */
    int[] askingColumns() {
        IntStream date = validity == null
                ? IntStream.empty()
                : IntStream.of(validity.at().column());
        return IntStream.concat(keys.stream().mapToInt(KeyPairs.Pair::left), date)
                .toArray();
    }

    /** The reference's columns that are matched or added. */
    List<Integer> usedColumns() {
        Set<Integer> used = new TreeSet<>(matchedColumns(keys, validity));
        used.addAll(addedSources);
        return List.copyOf(used);
    }

    private static Set<Integer> matchedColumns(List<KeyPairs.Pair> keys, @Nullable Validity validity) {
        Set<Integer> matched = new HashSet<>();
        keys.forEach(key -> matched.add(key.right()));
        if (validity != null) {
            matched.add(validity.from().column());
            if (validity.to() != null) {
                matched.add(validity.to().column());
            }
        }
        return matched;
    }

    private KeyEncoder encoder(Schema schema, Function<KeyPairs.Pair, Integer> column) {
        return new KeyEncoder(
                schema,
                new Ordering(keys.stream()
                        .map(key -> Ordering.Key.of(schema, column.apply(key), false, collation))
                        .toList()),
                keys.stream().map(KeyPairs.Pair::type).toList());
    }
}
