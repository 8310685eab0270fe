package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Which rows of a table a file holds, and in what order. */
interface RowOrder {
    int[] rowNumbers(Table table, Scale scale);

    static RowOrder first(int count) {
        return (table, scale) -> IntStream.range(0, count).toArray();
    }

    static RowOrder numbered() {
        return (table, scale) -> IntStream.range(0, table.rowCount(scale)).toArray();
    }

    static RowOrder shuffled() {
        return (table, scale) -> {
            int[] numbers = new int[table.rowCount(scale)];
            SplittableRandom random = new SplittableRandom(numbers.length);
            for (int next = 0; next < numbers.length; next++) {
                int place = random.nextInt(next + 1);
                numbers[next] = numbers[place];
                numbers[place] = next;
            }
            return numbers;
        };
    }

    /** What a stable sort of the shuffled file by an int32 column gives, with NULL first. */
    static RowOrder sortedBy(String column) {
        return (table, scale) -> {
            int keyIndex = Column.names(table.columns()).indexOf(column);
            int[] shuffled = shuffled().rowNumbers(table, scale);
            long[] keysAndPlaces = new long[shuffled.length];
            Arrays.parallelSetAll(keysAndPlaces, place -> {
                String field = table.row(shuffled[place], scale).get(keyIndex);
                long key = field == null ? Integer.MIN_VALUE : Integer.parseInt(field);
                return (key << Integer.SIZE) | place;
            });
            Arrays.parallelSort(keysAndPlaces);
            return Arrays.stream(keysAndPlaces)
                    .mapToInt(packed -> shuffled[(int) packed])
                    .toArray();
        };
    }
}
