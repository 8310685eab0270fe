package dev.tributary.component.cache;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Mistake;
import java.util.List;
import java.util.stream.IntStream;

/** Takes a source's declared columns from those of a cache file. Safe for any thread. */
final class CacheColumns {
    private final List<SourceColumn> declared;
    private final CacheHeader header;
    private final int[] sources;
    private final ColumnReader reader;

    /** Throws a {@link Mistake} if the file lacks a column. */
    CacheColumns(List<SourceColumn> declared, CacheHeader header) {
        this.declared = declared;
        this.header = header;
        sources = Mistake.mapAll(declared, column -> header.schema().indexOf(column.nameAtSource())).stream()
                .mapToInt(Integer::intValue)
                .toArray();
        reader = new ColumnReader(declared, TextStyle.PLAIN, null);
    }

    /** What is left of the file's order: a key that is converted or left out ends it. */
    Ordering ordering() {
        return header.ordering()
                .through(source -> IntStream.range(0, sources.length)
                        .filter(column -> sources[column] == source && isTakenAsItIs(column))
                        .findFirst()
                        .orElse(-1));
    }

    /** A value that does not fit its declared type becomes NULL and a fault. */
    Batch read(Batch stored, List<RowFault> faults) {
        Vector[] columns = new Vector[sources.length];
        for (int column = 0; column < columns.length; column++) {
            Vector values = stored.column(sources[column]);
            Type type = header.schema().type(sources[column]);
            columns[column] = isTakenAsItIs(column)
                    ? Conversion.widen(values, type, declared.get(column).type())
                    : reader.read(column, TextFormatter.of(type).format(values), ColumnReader.Quoting.NONE, faults);
        }
        return new Batch(stored.size(), columns);
    }

    private boolean isTakenAsItIs(int column) {
        Type wanted = declared.get(column).type();
        return !(wanted.isText() && declared.get(column).trim())
                && Conversion.common(header.schema().type(sources[column]), wanted)
                        .filter(wanted::equals)
                        .isPresent();
    }
}
