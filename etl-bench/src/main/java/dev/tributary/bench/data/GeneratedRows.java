package dev.tributary.bench.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Made-up rows in some order. Each depends on its number and the scale alone, so they can be made in any order. */
public final class GeneratedRows {
    /** A column, with its type as Tributary spells it. */
    public record Column(String name, String type, Function<RandomRow, @Nullable Object> value) {}

    private final String seed;
    private final List<Column> columns;
    private final Function<Scale, int[]> rowNumbers;

    GeneratedRows(String seed, int standardRows, Column... columns) {
        this(
                seed,
                List.of(columns),
                scale -> IntStream.range(0, scale.rows(standardRows)).toArray());
    }

    private GeneratedRows(String seed, List<Column> columns, Function<Scale, int[]> rowNumbers) {
        this.seed = seed;
        this.columns = columns;
        this.rowNumbers = rowNumbers;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    Stream<List<@Nullable String>> rows(Scale scale) {
        return Arrays.stream(rowNumbers.apply(scale)).mapToObj(number -> row(number, scale));
    }

    /** The rows that have other numbers, which are worked out from these. */
    GeneratedRows renumbered(BiFunction<int[], Scale, int[]> change) {
        return new GeneratedRows(seed, columns, scale -> change.apply(rowNumbers.apply(scale), scale));
    }

    GeneratedRows shuffled() {
        return renumbered((numbers, scale) -> {
            SplittableRandom random = new SplittableRandom(numbers.length);
            for (int next = 0; next < numbers.length; next++) {
                int place = random.nextInt(next + 1);
                int number = numbers[next];
                numbers[next] = numbers[place];
                numbers[place] = number;
            }
            return numbers;
        });
    }

    /** What a stable sort by an int32 column gives, with NULL first. */
    GeneratedRows sortedBy(String column) {
        int keyIndex = names().indexOf(column);
        return renumbered((numbers, scale) -> {
            long[] keysAndPlaces = new long[numbers.length];
            Arrays.parallelSetAll(keysAndPlaces, place -> {
                String field = row(numbers[place], scale).get(keyIndex);
                long key = field == null ? Integer.MIN_VALUE : Integer.parseInt(field);
                return (key << Integer.SIZE) | place;
            });
            Arrays.parallelSort(keysAndPlaces);
            return Arrays.stream(keysAndPlaces)
                    .mapToInt(packed -> numbers[(int) packed])
                    .toArray();
        });
    }

    /** The same rows, with the text of one column changed wherever it is not NULL. */
    GeneratedRows editing(String name, BiFunction<String, RandomRow, String> edit) {
        List<Column> edited = new ArrayList<>(columns);
        int index = names().indexOf(name);
        Column original = columns.get(index);
        edited.set(index, new Column(name, original.type(), row -> {
            Object value = original.value().apply(row);
            return value == null ? null : edit.apply(value.toString(), row.apart("edited"));
        }));
        return new GeneratedRows(seed, edited, rowNumbers);
    }

    private List<@Nullable String> row(int number, Scale scale) {
        RandomRow row = new RandomRow(seed, number, scale);
        List<@Nullable String> fields = new ArrayList<>(columns.size());
        for (Column column : columns) {
            fields.add(Objects.toString(column.value().apply(row), null));
        }
        return fields;
    }
}
