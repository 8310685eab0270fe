package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.List;

/** Knows the header when it comes again among the rows, as it does where exports were joined or printed in pages. */
public final class RepeatedHeader {
    public static final RepeatedHeader NONE = new RepeatedHeader("", false, List.of());

    private final byte[] header;
    private final boolean hasSeveralNames;
    private final List<SourceColumn> typed;

    private RepeatedHeader(String header, boolean hasSeveralNames, List<SourceColumn> columns) {
        this.header = header.getBytes(UTF_8);
        this.hasSeveralNames = hasSeveralNames;
        typed = columns.stream().filter(column -> !column.type().isText()).toList();
    }

    public static RepeatedHeader of(String text, List<String> cells, List<SourceColumn> columns) {
        return new RepeatedHeader(text, HeaderSearch.namedWidth(cells) > 1, columns);
    }

    /** One word alone may well be a value. */
    public boolean isAt(byte[] text, int start, int end) {
        int first = end - header.length;
        return header.length > 0
                && (first == start || first == Block.skipMark(text, start, end))
                && text[end - 1] == header[header.length - 1]
                && Words.startsWith(text, first, end, header)
                && (hasSeveralNames || cannotBeData());
    }

    /** Deals with a row that {@link #isAt} has found. */
    public void addTo(TextRows rows, int end, int next, int lines) {
        if (cannotBeData()) {
            rows.repeatedHeaders++;
            rows.pass(next, lines);
        } else {
            rows.add(
                    "the row repeats the header, as in files that were joined (if it is data, set header=\"false\" and skip the first)",
                    end,
                    next,
                    lines);
        }
    }

    /** Whether some column could not hold its own name. */
    private boolean cannotBeData() {
        for (SourceColumn column : typed) {
            try {
                new TextParser(column.type(), TextStyle.PLAIN.withFormat(column.format())).read(column.nameAtSource());
            } catch (BadValue unfit) {
                if (unfit.code() == ErrorCode.CONVERSION) {
                    return true;
                }
            }
        }
        return false;
    }
}
