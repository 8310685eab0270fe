package dev.tributary.component.errors;

import dev.tributary.component.errors.ErrorOptions.OnError;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.PartialCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code on-error} and {@code max-errors} to the faults of one component, in row order. Make it with the
 * operator, {@linkplain #judge(Batch, List) judge} every batch in turn on the driver's thread, and then {@link #finish}.
 */
public final class ErrorPolicy {
    private static final Comparator<RowFault> IN_ROW_ORDER =
            Comparator.comparingInt(RowFault::row).thenComparingInt(RowFault::column);

    private final ErrorOptions options;
    private final Schema columns;
    private final OperatorContext context;
    private final Schema input;
    private long rows;
    private long faultyRows;
    private long rejectedRows;
    private String firstFault = "";

    /** {@code columns} are those that faults refer to. {@code ignore} never covers one that is required. */
    public ErrorPolicy(ErrorOptions options, Schema columns, OperatorContext context) {
        this(options, columns, context, true);
    }

    /** Unless a row of the input {@code mayFail}, its origin is not asked for, which spares a sort from carrying it. */
    public ErrorPolicy(ErrorOptions options, Schema columns, OperatorContext context, boolean mayFail) {

        input = mayFail ? context.trace(0) : columns;
        this.options = options;
        this.columns = columns;
        this.context = context;
    }

    /** Stops the run, or says which rows of a batch of the first input go on. It sorts {@code faults}. */
    public Rejections judge(Batch batch, List<RowFault> faults) {
        return judge(batch.size(), faults, fault -> null, row -> batch.whence(input, row));
    }

    /** The same for a source, which knows the place of each value. */
    public Rejections judge(int size, List<RowFault> faults, Function<RowFault, @Nullable Position> place) {
        return judge(size, faults, place, row -> "");
    }

    private Rejections judge(
            int size, List<RowFault> faults, Function<RowFault, @Nullable Position> place, IntFunction<String> whence) {
        rows += size;
        faults.sort(IN_ROW_ORDER);
        List<RowFault> rejected = new ArrayList<>();
        int lastRow = -1;
        for (RowFault fault : faults) {
            if (stopsTheRun(fault)) {
                throw RunFailure.data(
                        place.apply(fault), describe(fault) + ". " + fix(fault) + whence.apply(fault.row()));
            }
            if (fault.row() != lastRow) {
                lastRow = fault.row();
                countRow(fault, place, whence);
                if (options.redirects()) {
                    rejected.add(fault);
                }
            }
        }
        rejectedRows += rejected.size();
        if (!faults.isEmpty() && !options.redirects()) {
            context.count("bad values made NULL", faults.size());
        }
        return new Rejections(size, rejected, columns, context.session().secrets());
    }

    /** Call this after the last row. */
    public void finish() {
        if (options.maxErrors() != null) {
            context.settle(new Counts(options.maxErrors(), false, rows, faultyRows, rejectedRows, firstFault));
        }
    }

    /** Fails if there were rows and none was good, which means that the file or its declaration is wrong. */
    public void requireAGoodRow() {
        if (options.redirects()) {
            context.settle(new Counts(null, true, rows, faultyRows, rejectedRows, firstFault));
        }
    }

    private void countRow(RowFault fault, Function<RowFault, @Nullable Position> place, IntFunction<String> whence) {
        if (faultyRows++ == 0) {
            Position position = place.apply(fault);
            firstFault = (position == null ? "" : position + " ") + describe(fault) + "." + whence.apply(fault.row());
        }
        ErrorOptions.Ceiling ceiling = options.maxErrors();
        if (ceiling != null
                && !ceiling.isPercentage()
                && faultyRows > ceiling.limit().longValue()) {
            throw RunFailure.data(
                    place.apply(fault),
                    describe(fault) + ". That makes " + Wording.count(faultyRows, "row")
                            + " with errors, more than max-errors=\"" + ceiling + "\". Correct them, or raise it."
                            + whence.apply(fault.row()));
        }
    }

    private boolean stopsTheRun(RowFault fault) {
        return fault.code().isAmbiguity()
                || options.onError() == OnError.FAIL
                || (options.onError() == OnError.IGNORE && !canBeNull(fault));
    }

    private boolean canBeNull(RowFault fault) {
        return fault.column() != RowFault.WHOLE_ROW
                && !columns.column(fault.column()).required();
    }

    private String describe(RowFault fault) {
        return fault.column() == RowFault.WHOLE_ROW
                ? fault.message()
                : "column \"" + columns.column(fault.column()).name() + "\": " + fault.message();
    }

    private String fix(RowFault fault) {
        String value = fault.value();
        if (fault.code() == ErrorCode.AMBIGUOUS_ZONE) {
            return Wording.NAME_THE_ZONE;
        }
        if (fault.code() == ErrorCode.AMBIGUOUS) {
            return "Set locale, such as locale=\"de-DE\" or \"en-US\", or give the column a format.";
        }
        if (options.onError() == OnError.IGNORE) {
            return "on-error=\"ignore\" does not cover that. Correct it, or set on-error=\"redirect\".";
        }
        if (fault.code() == ErrorCode.OVERFLOW || fault.code() == ErrorCode.TRUNCATION) {
            return "Correct it, use a type that holds it, or set on-error=\"redirect\".";
        }
        boolean meansNull =
                value != null && value.strip().matches("(?i)n/?a|#n/a|null|\\(null\\)|nil|none|nan|\\\\N|-+|\\?|\\.");
        return "Correct it, " + (value != null && meansNull ? "set null=\"" + value.strip() + "\", " : "")
                + "or set on-error=\"redirect\".";
    }

    /** The rows that one component has judged, and the ceiling on those with errors. */
    private record Counts(
            ErrorOptions.@Nullable Ceiling ceiling,
            boolean needsAGoodRow,
            long rows,
            long faulty,
            long rejected,
            String first)
            implements PartialCheck {
        @Override
        public PartialCheck plus(PartialCheck later) {
            Counts more = (Counts) later;
            return new Counts(
                    ceiling,
                    needsAGoodRow,
                    rows + more.rows,
                    faulty + more.faulty,
                    rejected + more.rejected,
                    faulty > 0 ? first : more.first);
        }

        @Override
        public void check() {
            if (ceiling != null && ceiling.isPassedBy(faulty, rows)) {
                throw RunFailure.data(
                        null,
                        Wording.number(faulty) + " of " + Wording.count(rows, "row")
                                + " have errors, more than max-errors=\"" + ceiling
                                + "\". Correct them, or raise it. The first: " + first);
            }
            if (needsAGoodRow && rows > 0 && rejected == rows) {
                throw RunFailure.data(
                        null,
                        "every row was rejected (" + Wording.number(rows)
                                + "). Check the declared columns against the data. The first: " + first);
            }
        }
    }
}
