package dev.tributary.jdbc.replicate.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.replicate.log.TableFamily.Attribute;
import dev.tributary.jdbc.replicate.log.TableFamily.Part;
import dev.tributary.runtime.Resources;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The rows of one table that may differ from the target's, as SQL to run in the snapshot. */
public final class ChangedKeys {
    private final TableFamily family;
    private final List<Part> newParts;
    private final JdbcDialect dialect;
    private final List<String> key;
    private final boolean isFiltered;
    private final KeyChunks written;
    private final KeyChunks perhapsGone;
    private boolean isComplete = true;

    /** Every row of {@code newParts} counts as changed. */
    ChangedKeys(TableFamily family, List<Part> newParts, JdbcDialect dialect, Resources resources) {
        this.family = family;
        this.newParts = newParts;
        this.dialect = dialect;
        key = family.wanted().keyNames();
        isFiltered = family.isFiltered();
        written = new KeyChunks(resources);
        perhapsGone = new KeyChunks(resources);
    }

    public boolean isEmpty() {
        return newParts.isEmpty() && written.size() == 0 && perhapsGone.size() == 0;
    }

    /** Conditions on the table, which between them select the rows to upsert. They leave out its {@code where}. */
    public Iterable<String> conditions() {
        String columns = list(at -> exactly(dialect.quote(key.get(at)), at), ", ");
        String changed = list(at -> exactly("tributary_key" + at, at), ", ");
        String inOldPart =
                newParts.stream().map(part -> " AND tableoid <> " + part.oid()).collect(joining());
        return each(
                newParts.size() + written.size(),
                at -> "(" + columns + ") IN (SELECT "
                        + (at < newParts.size()
                                ? columns + " FROM ONLY " + newParts.get(at).sql() + ")"
                                : changed + " FROM " + keys(written.get(at - newParts.size())) + ")" + inOldPart));
    }

    /** Queries that give the keys of the rows to delete, under the names and types of the key's columns. */
    public Iterable<String> goneQueries() {
        String columns = list(at -> "tributary_key" + at + " AS " + dialect.quote(key.get(at)), ", ");
        String where = family.wanted().where();
        String stillThere = "SELECT FROM " + family.wanted().table().sql() + " WHERE ("
                + list(at -> exactly(dialect.quote(key.get(at)), at), ", ") + ") = ("
                + list(at -> exactly("tributary_key" + at, at), ", ") + ")"
                + (where == null ? "" : " AND (" + where + "\n)");
        return each(
                perhapsGone.size(),
                at -> "SELECT " + columns + " FROM " + keys(perhapsGone.get(at)) + " WHERE NOT EXISTS (" + stillThere
                        + ")");
    }

    /** A key that changed its letter case may be the same to the source, and another to the target. */
    private String exactly(String value, int at) {
        return attribute(at).isLoose() ? value + ", " + value + "::text COLLATE \"C\"" : value;
    }

    private String keys(String arrays) {
        return "(SELECT " + list(at -> "v" + at + "::" + attribute(at).type() + " AS tributary_key" + at, ", ")
                + " FROM unnest(" + arrays + ") u(" + list(at -> "v" + at, ", ") + ")) tributary_keys";
    }

    private Attribute attribute(int at) {
        return requireNonNull(family.attributes().get(key.get(at)));
    }

    private String list(IntFunction<String> item, String separator) {
        return IntStream.range(0, key.size()).mapToObj(item).collect(joining(separator));
    }

    private static Iterable<String> each(int count, IntFunction<String> sql) {
        return () -> IntStream.range(0, count).mapToObj(sql).iterator();
    }

    List<String> key() {
        return key;
    }

    /** Notes the key of a row as it was before a change, or after. */
    void add(String values, boolean isOld) {
        if (!isOld) {
            written.add(values);
        }
        if (isOld || isFiltered) {
            perhapsGone.add(values);
        }
    }

    /** For a change that does not say which rows it met, so that the table has to be copied. */
    void giveUp() {
        isComplete = false;
    }

    boolean isComplete() {
        return isComplete;
    }

    void flush() {
        written.flush();
        perhapsGone.flush();
    }

    void finish() {
        if (isComplete) {
            written.finish();
            perhapsGone.finish();
        }
    }

    void close() {
        written.close();
        perhapsGone.close();
    }
}
