package dev.tributary.component.csv;

import dev.tributary.component.csv.spelling.Quote;
import dev.tributary.component.csv.spelling.Quoting;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;

/** How the fields of a file are set apart. If {@code spaced}, one space after a delimiter belongs to it. */
record CsvDialect(Separator delimiter, RowEnds rowEnds, Quoting quoting, boolean spaced, Leniency.Fields fields) {
    CsvDialect(Separator delimiter, RowEnds rowEnds, Quoting quoting) {
        this(delimiter, rowEnds, quoting, false, Leniency.Fields.STRICT);
    }

    Quote quote() {
        return quoting.quote();
    }

    boolean hasTabs() {
        return delimiter.text().equals("\t");
    }

    CsvScanner scannerOf(Block block) {
        return quoting.hasEscapes() ? new EscapedScanner(this, block) : new CsvScanner(this, block);
    }

    CsvDialect withSpace() {
        return new CsvDialect(delimiter, rowEnds, quoting, true, fields);
    }

    /** The same for the rows under a header, which may end in another way. */
    CsvDialect forRows(RowEnds ends, Leniency.Fields lenient) {
        return new CsvDialect(delimiter, ends, quoting, spaced, lenient);
    }
}
