package dev.tributary.state.cursor;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.errors.ErrorOptions.OnError;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.state.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the rows that no committed run has given. A source calls {@link #begin}, reads at least the rows from the
 * watermark's lowest place on and those with no cursor value, has each batch {@linkplain #sift sifted}, and calls {@link
 * #finish}.
 *
 * <p>The state is the {@link Watermark}, and a hash of each row that the last run found within the lag. A row is new unless
 * it can claim one of those. They are replaced rather than added to, so a row that changes back is new again.
 */
public final class Cursor implements AutoCloseable {
    private final CursorPlan plan;
    private final SourcePlan source;
    private final State state;
    private final OperatorContext context;
    private final StoredCursor stored;
    private final int width;

    /** The source's own column for the cursor's faults. */
    private final int blamed;

    private String table = "";
    private int addressHash;
    private @Nullable Reading reading;
    private @Nullable Watermark mark;
    private @Nullable CursorValues values;
    private long passedOver;
    private boolean foundNew;

    /** What depends on the type that the cursor's column is read as. */
    private record Reading(
            RowShape shape,
            RowShape.Fitting own,
            LagWindow window,
            @Nullable GivenRows given) {}

    Cursor(CursorPlan plan, SourcePlan source, State state, OperatorContext context) {
        this.plan = plan;
        this.source = source;
        this.state = state;
        this.context = context;
        stored = StoredCursor.of(state);
        width = source.columns().size();
        blamed = IntStream.range(0, width)
                .filter(column -> source.columns().get(column).nameAtSource().equalsIgnoreCase(plan.column()))
                .findFirst()
                .orElse(RowFault.WHOLE_ROW);
        if (stored.hasRun()) {
            // Later on, the database that has the state is busy with rows.
            state.data();
        }
    }

    /** Whether any row may be left out, which is known before the cursor's type is. */
    public boolean hasBound() {
        return state.values().isEmpty() ? plan.start != null : stored.from() != null || stored.start() != null;
    }

    /**
     * Says what is read. A second call does nothing.
     *
     * @param address that of the database or the service, without secrets
     * @param table as for a {@link Watermark}
     * @param read the type that the cursor's column comes in
     * @param meant what its values are if that is text, or null to go by the first one
     */
    public void begin(String address, String table, Type read, @Nullable Type meant) {
        if (reading != null) {
            return;
        }
        this.table = table;
        addressHash = address.hashCode();
        Type type = !read.isText() ? read : meant != null ? meant : stored.axis() == null ? null : stored.axis().type;
        if (type != null) {
            follow(read, type);
        }
        RowShape shape = RowShape.of(source.columns(), read);
        GivenRows given = stored.hasRun() ? new GivenRows(state, shape, context.resources()) : null;
        reading = new Reading(
                shape, shape.fitting(shape, new BitSet()), new LagWindow(shape.types(), context.resources()), given);
    }

    private void follow(Type read, Type type) {
        try {
            mark = new Watermark(state, table, plan.column(), type, plan.lag, plan.start);
        } catch (Mistake unsuited) {
            throw RunFailure.other(String.join(" ", unsuited.messages()));
        }
        values = new CursorValues(read, type);
    }

    /** After {@link #begin}. Null if the cursor's type is not known yet, so that everything must be read. */
    public @Nullable Watermark watermark() {
        return mark;
    }

    /** {@code rows} has the source's columns, and then the cursor's once more, which is dropped. */
    public NewRows sift(Batch rows, List<RowFault> faults, Origin origin) {
        Reading how = requireNonNull(reading);
        List<RowFault> unplaced = new ArrayList<>();
        Places places = placesOf(rows.column(width), faults, unplaced);
        List<RowFault> refused = refusedIn(rows, faults);
        if (mark != null) {
            mark.see(places.values());
        }
        how.window.add(how.own.apply(rows, refused), places, mark == null ? null : mark.from());

        IntPredicate isTooLow = places.below(mark == null ? null : mark.lowest());
        // A lag that has grown reaches back to rows that were given, but not remembered.
        IntPredicate isOld = places.below(stored.from());
        IntPredicate wasGiven = how.given == null ? row -> false : how.given.claims(rows, refused);
        NewRows picked = NewRows.of(
                rows.select(0, width),
                reported(faults, unplaced),
                origin,
                row -> !isTooLow.test(row) && !isOld.test(row) && !wasGiven.test(row));
        foundNew |= picked.rows().size() > 0;
        passedOver += rows.size() - picked.rows().size();
        return picked;
    }

    private Places placesOf(Vector column, List<RowFault> faults, List<RowFault> unplaced) {
        for (int row = 0; values == null && row < column.size(); row++) {
            if (!column.isNull(row)) {
                Axis axis = Axis.guess(column.getString(row));
                if (axis == null) {
                    throw RunFailure.data(
                            null,
                            "the cursor " + Wording.quoted(plan.column()) + " has "
                                    + Wording.quoted(column.getString(row))
                                    + ", which is not a number, a date or a timestamp. Declare its <column> as one, or choose another.");
                }
                follow(Type.STRING, axis.type);
            }
        }
        List<RowFault> own =
                faults.stream().filter(fault -> fault.column() == width).toList();
        return (values != null ? values : new CursorValues(Type.STRING, Type.INT64)).of(column, own, unplaced);
    }

    /** The faults that are part of what a row is, so that it is new once they are corrected. An ignored one is just NULL. */
    private List<RowFault> refusedIn(Batch rows, List<RowFault> faults) {
        boolean ignores = source.errors().onError() == OnError.IGNORE;
        List<RowFault> refused = new ArrayList<>(faults);
        refused.removeIf(fault -> ignores && fault.column() != width);
        source.addMissing(rows.select(0, width), refused);
        return refused;
    }

    /** The source's own faults, and one for each row that has no cursor value. */
    private List<RowFault> reported(List<RowFault> faults, List<RowFault> unplaced) {
        List<RowFault> reported = new ArrayList<>(faults);
        reported.removeIf(fault -> fault.column() == width);
        BitSet atFault = new BitSet();
        reported.stream().filter(fault -> fault.column() == blamed).forEach(fault -> atFault.set(fault.row()));
        boolean isHidden = blamed == RowFault.WHOLE_ROW;
        for (RowFault fault : unplaced) {
            if (!atFault.get(fault.row()) && !(isHidden && source.errors().onError() == OnError.IGNORE)) {
                String message = (isHidden ? "column \"" + plan.column() + "\": " : "") + fault.message();
                reported.add(new RowFault(fault.row(), blamed, fault.code(), message, fault.value()));
            }
        }
        return reported;
    }

    /** Call this after the last row, in place of {@link SourceOutput#finish}. */
    public void finish(SourceOutput output) {
        // That a night's few rows are all bad says nothing of the declared columns.
        output.finish(!stored.hasRun());
        Reading how = requireNonNull(reading);
        if (mark == null && foundNew) {
            throw RunFailure.data(
                    null,
                    "no row has a value in the cursor " + Wording.quoted(plan.column())
                            + ". Check its name, or declare its <column>.");
        }
        if (mark == null) {
            return;
        }
        boolean hasMoved = how.given != null && how.given.addressHash != addressHash;
        if (hasMoved && requireNonNull(how.given).areAllGone()) {
            throw RunFailure.other(
                    "its connection has another address than in the last run, and none of that run's latest rows is there, so the stored cursor of "
                            + state.name()
                            + " is another source's. Give each its own --env; or say where to go on with "
                            + state.setCommand("VALUE") + ", or --reset.");
        }
        mark.warning()
                .ifPresent(warning -> context.session()
                        .log()
                        .warning(plan.binder.position() + " warning: " + plan.binder.label() + ": " + warning));
        if (foundNew || hasMoved || mark.hasChanged() || how.given == null || !how.given.shape.equals(how.shape)) {
            mark.save();
            how.window.trim(mark);
            GivenRows.store(state, addressHash, how.shape, how.window.batches());
        }
        close();
        context.log(mark.summary());
        if (passedOver > 0) {
            context.count("rows passed over by the cursor", passedOver);
        }
    }

    @Override
    public void close() {
        if (reading != null) {
            reading.window.close();
            if (reading.given != null) {
                reading.given.close();
            }
        }
    }
}
