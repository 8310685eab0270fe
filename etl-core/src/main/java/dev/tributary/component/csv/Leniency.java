package dev.tributary.component.csv;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Type;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that give a meaning to rows and fields which would otherwise be errors or NULL. */
public record Leniency(
        @Doc("What an empty field is: NULL, or `zero`, which is empty text in a string column and 0 in a number.")
        @Default("null")
        EmptyFields emptyFields,

        @Doc("Whether a row with too few fields is a row error, or has NULL in the rest.") @Default("error")
        ShortRows shortRows,

        @Doc("Whether a row with too many fields is a row error, or has them all in its last, delimiters included.")
        @Default("error")
        LongRows longRows) {

    public enum EmptyFields {
        NULL,
        ZERO
    }

    public enum ShortRows {
        ERROR,
        PAD
    }

    public enum LongRows {
        ERROR,
        JOIN
    }

    /**
     * The same for one file, by the position of each field.
     *
     * @param zeros the text of each field when it is empty, or null for NULL
     * @param paddedTo the last field that every row is given
     * @param greedy the field that runs to the end of its row
     */
    record Fields(List<@Nullable String> zeros, int paddedTo, int greedy) {
        static final Fields STRICT = new Fields(List.of(), -1, -1);
    }

    /** With no declared {@code columns}, all are text. */
    Fields forFields(List<SourceColumn> columns, int[] fieldOfColumn, int width) {
        List<@Nullable String> zeros = new ArrayList<>();
        if (emptyFields == EmptyFields.ZERO) {
            zeros.addAll(Collections.nCopies(width, null));
            for (int column = 0; column < fieldOfColumn.length; column++) {
                Type type =
                        columns.isEmpty() ? Type.STRING : columns.get(column).type();
                zeros.set(fieldOfColumn[column], type.isText() ? "" : type.isNumber() ? "0" : null);
            }
        }
        return new Fields(
                zeros, shortRows == ShortRows.PAD ? width - 1 : -1, longRows == LongRows.JOIN ? width - 1 : -1);
    }
}
