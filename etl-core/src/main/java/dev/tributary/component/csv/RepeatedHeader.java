package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Words;
import java.util.List;

/** Knows the header when it comes again among the rows, as it does where exports were joined or printed in pages. */
final class RepeatedHeader {
    static final RepeatedHeader NONE = new RepeatedHeader(new byte[0], false);

    private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

    private final byte[] header;
    private final boolean cannotBeData;

    private RepeatedHeader(byte[] header, boolean cannotBeData) {
        this.header = header;
        this.cannotBeData = cannotBeData;
    }

    /** One word alone may well be a value of a column of text. */
    static RepeatedHeader of(CsvRow header, List<SourceColumn> columns) {
        boolean isTyped = columns.stream().anyMatch(column -> !column.type().isText());
        return isTyped || HeaderSearch.namedWidth(header.cells()) > 1
                ? new RepeatedHeader(header.text().getBytes(UTF_8), isTyped)
                : NONE;
    }

    /** Whether a column could not hold its own name, so that the row is surely no data. */
    boolean cannotBeData() {
        return cannotBeData;
    }

    /** Each of the joined files may have brought its byte-order mark. */
    boolean isAt(byte[] text, int start, int end) {
        int surplus = end - start - header.length;
        return header.length > 0
                && (surplus == 0
                        || (surplus == MARK.length
                                && text[start] == MARK[0]
                                && Words.startsWith(text, start, end, MARK)))
                && text[end - 1] == header[header.length - 1]
                && Words.startsWith(text, start + surplus, end, header);
    }
}
