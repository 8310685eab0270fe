package dev.tributary.expression.function;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.Kernel;
import dev.tributary.expression.RowCursor;

/** The functions that look for their second argument in their first. */
final class TextSearch {
    private TextSearch() {}

    /** Occurrences may overlap. */
    static void find(RowCursor row) throws BadValue {
        int wanted = row.count() > 2 ? row.atLeast(1, 2, "an occurrence") : 1;
        int at = next(row, row.start(0));
        for (int found = 1; found < wanted && at >= 0; found++) {
            at = next(row, at + 1);
        }
        row.append(at < 0 ? 0 : Words.characters(row.bytes(0), row.start(0), at) + 1);
    }

    static void replace(RowCursor row) throws BadValue {
        int from = row.start(0);
        for (int at = next(row, from); at >= 0; at = next(row, from)) {
            row.write(row.bytes(0), from, at);
            row.write(2);
            from = at + row.length(1);
        }
        row.write(row.bytes(0), from, row.end(0));
        row.appendText();
    }

    static void token(RowCursor row) throws BadValue {
        int wanted = row.atLeast(1, 2, "an occurrence");
        int from = skip(row, row.start(0), true);
        for (int found = 1; found < wanted && from < row.end(0); found++) {
            from = skip(row, skip(row, from, false), true);
        }
        row.appendSlice(from, skip(row, from, false));
    }

    static void countTokens(RowCursor row) throws BadValue {
        int count = 0;
        for (int at = skip(row, row.start(0), true); at < row.end(0); at = skip(row, skip(row, at, false), true)) {
            count++;
        }
        row.append(row.length(0) == 0 ? 1 : count);
    }

    private static int next(RowCursor row, int from) {
        return row.length(1) == 0
                ? -1
                : Utf8.find(row.bytes(0), from, row.end(0), row.bytes(1), row.start(1), row.end(1));
    }

    /** Passes a run of delimiters, or a run of anything else. */
    private static int skip(RowCursor row, int from, boolean delimiters) throws BadValue {
        if (row.length(1) == 0) {
            throw Kernel.invalid("needs at least one delimiter");
        }
        if (!delimiters && Utf8.next(row.bytes(1), row.start(1)) == row.end(1)) {
            int only = next(row, from);
            return only < 0 ? row.end(0) : only;
        }
        byte[] text = row.bytes(0);
        int at = from;
        while (at < row.end(0)) {
            int next = Utf8.next(text, at);
            if ((Utf8.find(row.bytes(1), row.start(1), row.end(1), text, at, next) >= 0) != delimiters) {
                break;
            }
            at = next;
        }
        return at;
    }
}
