package dev.tributary.component.csv;

import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;

/** How the fields of a file are set apart. If {@code spaced}, one space after a delimiter belongs to it. */
record CsvDialect(Separator delimiter, RowEnds rowEnds, Quote quote, boolean spaced, Leniency.Fields fields) {
    CsvDialect(Separator delimiter, RowEnds rowEnds, Quote quote, boolean spaced) {
        this(delimiter, rowEnds, quote, spaced, Leniency.Fields.STRICT);
    }

    CsvDialect with(Leniency.Fields other) {
        return new CsvDialect(delimiter, rowEnds, quote, spaced, other);
    }

    CsvDialect withSpace() {
        return new CsvDialect(delimiter, rowEnds, quote, true);
    }

    CsvDialect endingWith(RowEnds other) {
        return new CsvDialect(delimiter, other, quote, spaced);
    }
}
