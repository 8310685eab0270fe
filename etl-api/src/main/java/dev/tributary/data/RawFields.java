package dev.tributary.data;

import dev.tributary.spec.Internal;

/**
 * Adjacent columns held as one value for each row, such as the text that they were read from. Moving them is moving one
 * column, and whoever wants them in that form need not make it again. Immutable, and safe for any thread.
 */
@Internal
public interface RawFields {
    /** One value for each row, held as bytes. NULL stands for NULL in every field. */
    Vector rows();

    int width();

    Type type(int field);

    /** No less than the {@link Vector#byteCount} of all its columns. */
    long mostValueBytes();

    /** The memory that it may come to keep beside its {@link #rows}, while only some of its columns are taken out. */
    long mostKeptBytes();

    /** Takes one column out, which costs far more than having it at hand. */
    Vector column(int field);

    /** Whether this field has been taken out of so many raw fields of this kind that it is worth keeping at hand. */
    boolean isInDemand(int field);

    RawFields part(int from, int to);

    /** Other rows of the same kind. */
    RawFields with(Vector rows);

    /** The {@link #rows} of this kind that hold these columns. */
    Vector rowsOf(Batch columns);
}
