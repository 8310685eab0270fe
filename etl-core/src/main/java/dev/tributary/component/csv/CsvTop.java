package dev.tributary.component.csv;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.TopRow;
import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextFile;
import dev.tributary.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The first rows of a delimited file that are not blank, under the separator that splits most of them alike.
 *
 * @param isUsual whether a source finds this separator by itself
 */
public record CsvTop(String separator, boolean isUsual, List<TopRow> rows) {

    public static CsvTop of(CsvSource source, StoredFile stored) {
        try (TextFile file = new TextFile(stored, source.encoding())) {
            CsvHead head = new CsvHead(file, source, source.rowEndsOf(file));
            Comparator<CsvTop> likelier = Comparator.comparingLong(CsvTop::rowsAlike)
                    .thenComparingInt(top -> top.rows.isEmpty()
                            ? 0
                            : top.rows.get(top.rows.size() / 2).width());
            return Stream.concat(Stream.of(head.usualDialect().delimiter()), CsvHead.SEPARATORS.stream())
                    .map(separator -> under(separator, head))
                    .reduce((best, other) -> likelier.compare(other, best) > 0 ? other : best)
                    .orElseThrow();
        }
    }

    private static CsvTop under(Separator separator, CsvHead head) {
        List<TopRow> rows = new ArrayList<>();
        int start = head.firstStart;
        for (int tried = 0; tried < HeaderSearch.MOST_ROWS && head.hasRowAt(start); tried++) {
            CsvRow reading = head.readings(start).stream()
                    .filter(one -> one.dialect().delimiter().equals(separator))
                    .findFirst()
                    .orElse(null);
            if (reading != null && !reading.isBlank()) {
                rows.add(new TopRow(head.positionOf(start).line(), reading.cells()));
            }
            start = reading == null ? head.next(start) : reading.next();
        }
        return new CsvTop(separator.text(), CsvHead.SEPARATORS.contains(separator), rows);
    }

    /** The most rows that have one number of fields, above one. */
    private long rowsAlike() {
        return rows.stream()
                .filter(row -> row.cells().size() > 1)
                .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()))
                .values()
                .stream()
                .reduce(0L, Math::max);
    }
}
