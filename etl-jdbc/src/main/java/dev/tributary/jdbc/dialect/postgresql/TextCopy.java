package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Batch;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Target;
import java.util.List;

/** Tabs between values, and backslashes before what would be taken for one. It suits a column of any type. */
final class TextCopy extends PostgresCopy {

    private final Kind[] kinds;
    private final TextFormatter[] formatters;

    TextCopy(TableRules rules, List<Target> targets) {
        super(rules, targets, "text", "");
        kinds = targets.stream().map(target -> target.type().kind()).toArray(Kind[]::new);
        formatters =
                targets.stream().map(target -> TextFormatter.of(target.type())).toArray(TextFormatter[]::new);
    }

    @Override
    long mostBytes(Batch rows) {
        long most = 0;
        for (int column = 0; column < kinds.length; column++) {
            most += 2 * formatters[column].mostBytes(rows.column(column)) + 3L * rows.size();
        }
        return most;
    }

    @Override
    int write(Batch rows, int row, byte[] out, int start) {
        int at = start;
        for (int column = 0; column < kinds.length; column++) {
            Vector values = rows.column(column);
            if (values.isNull(row)) {
                out[at++] = '\\';
                out[at++] = 'N';
            } else if (kinds[column] == Kind.STRING) {
                at = writeText(values.bytes(), values.start(row), values.length(row), out, at);
            } else if (kinds[column] == Kind.BINARY) {
                // The formatter's 0x becomes an escaped \x.
                int end = formatters[column].write(values, row, out, at + 1);
                out[at] = '\\';
                out[at + 1] = '\\';
                at = end;
            } else {
                at = formatters[column].write(values, row, out, at);
            }
            out[at++] = '\t';
        }
        out[at - 1] = '\n';
        return at;
    }

    private static int writeText(byte[] text, int from, int length, byte[] out, int start) {
        int at = start;
        for (int next = from; next < from + length; next++) {
            byte letter = text[next];
            if (letter == '\\' || letter == '\t' || letter == '\n' || letter == '\r') {
                out[at++] = '\\';
                letter = (byte) "\\tnr".charAt("\\\t\n\r".indexOf(letter));
            }
            out[at++] = letter;
        }
        return at;
    }
}
