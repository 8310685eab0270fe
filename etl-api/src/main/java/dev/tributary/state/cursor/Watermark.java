package dev.tributary.state.cursor;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.state.State;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How far a cursor has come, and from where a run must read. Make it before the read begins, let it {@link #see} the
 * values, and {@link #save} it. A place is a number itself, or a date's or timestamp's ticks since 1970.
 *
 * <p>{@code lag} counts back from the highest value that is believed, so that one stray row cannot hide all later ones. A
 * moment is believed if it was past when the read began. A number is, unless it leaps far ahead and few others follow.
 */
public final class Watermark {
    private static final int STRAYS = 100;
    private static final BigDecimal SHORTEST_LEAP = BigDecimal.valueOf(100_000);

    private final State state;
    private final StoredCursor stored;
    private final String table;
    private final String column;
    private final Type type;
    private final Axis axis;
    private final BigDecimal lag;
    private final @Nullable String start;
    private final BigDecimal now;
    private final NavigableSet<BigDecimal> strays = new TreeSet<>();
    private @Nullable BigDecimal believed;
    private @Nullable BigDecimal highest;
    private @Nullable BigDecimal lowest;
    private boolean hasLeapt;
    private boolean foundWindow;

    /**
     * Fails if the state is of another table or column, or if {@code lag} or {@code start} does not suit the type.
     *
     * @param table as the source spells it; "" for a query, which may be edited freely
     * @param type one that {@link #suits}
     */
    public Watermark(
            State state, String table, String column, Type type, @Nullable String lag, @Nullable String start) {
        this.state = state;
        this.table = table;
        this.column = column;
        this.type = type;
        stored = StoredCursor.of(state);
        axis = Axis.of(type);
        requireSameSource();
        this.lag = axis.lag(lag);
        this.start = state.values().isEmpty() ? start : stored.start();
        believed = stored.believed();
        highest = believed;
        BigDecimal from = stored.from();
        BigDecimal wanted = from == null || believed == null ? from : from.min(believed.subtract(this.lag));
        lowest = higher(wanted, this.start == null ? null : axis.given("start", this.start));
        now = now(axis);
    }

    /** Whether a column of this type can be a cursor. */
    public static boolean suits(Type type) {
        return type.isNumber() || type.isMoment();
    }

    private void requireSameSource() {
        Axis before = stored.axis();
        String change = null;
        if (stored.hasRun() && !stored.column().equalsIgnoreCase(column)) {
            change = "follows the column " + stored.column() + ", not " + column;
        } else if (!table.isEmpty()
                && !stored.table().isEmpty()
                && !stored.table().equalsIgnoreCase(table)) {
            change = "follows " + stored.table() + ", not " + table;
        } else if (before != null && (before == Axis.NUMBER) != (axis == Axis.NUMBER)) {
            change = "is " + before + ", but " + column + " is " + axis;
        }
        if (change != null) {
            throw RunFailure.other(
                    "the stored cursor of " + state.name() + " " + change + ". Change that back; or begin again with "
                            + state.resetCommand() + ", after which --set can say from where.");
        }
    }

    /** A wall clock's zone is not known, so this is the earlier of UTC and our own. */
    private static BigDecimal now(Axis axis) {
        Instant now = Instant.now();
        BigDecimal inUtc = Axis.placeOf(LocalDateTime.ofInstant(now, ZoneOffset.UTC));
        return axis == Axis.TIMESTAMPTZ
                ? inUtc
                : inUtc.min(Axis.placeOf(LocalDateTime.ofInstant(now, ZoneId.systemDefault())));
    }

    private static @Nullable BigDecimal higher(@Nullable BigDecimal first, @Nullable BigDecimal second) {
        return first == null ? second : second == null ? first : first.max(second);
    }

    public Type type() {
        return type;
    }

    /** The place from which this run reads; null for everything. */
    public @Nullable BigDecimal lowest() {
        return lowest;
    }

    /** For a run that reads everything after all, and whose highest value counts even if it is lower than before. */
    public void forget() {
        lowest = null;
        believed = null;
        highest = null;
    }

    /** The highest value of a type that is not above a place, as one row; null if the type has none. */
    public static @Nullable Vector floor(Type type, BigDecimal place) {
        try {
            VectorBuilder one = new VectorBuilder(1);
            Places.appendFloor(type, place, one);
            return one.build();
        } catch (BadValue beyondTheType) {
            return null;
        }
    }

    /** Values from this place on are not believed by themselves. Null while there is no number to judge by. */
    public @Nullable BigDecimal horizon() {
        if (axis != Axis.NUMBER) {
            return now;
        }
        BigDecimal leap = SHORTEST_LEAP.max(lag.movePointRight(2));
        return believed == null
                ? null
                : believed.max(BigDecimal.ZERO).movePointRight(1).add(leap);
    }

    /** Takes note of cursor values, in any order. */
    public void see(Vector values) {
        Places places = new Places(type, values);
        IntPredicate isNear = places.below(horizon());
        believed = higher(believed, places.highest(isNear));
        BigDecimal most = places.highest(row -> true);
        highest = higher(highest, most);
        foundWindow |= most != null && (lowest == null || most.compareTo(lowest) >= 0);
        for (int row = 0; axis == Axis.NUMBER && row < values.size(); row++) {
            if (!values.isNull(row) && !isNear.test(row)) {
                strays.add(places.at(row));
            }
        }
        believeStrays();
    }

    private void believeStrays() {
        while (!strays.isEmpty()) {
            BigDecimal horizon = horizon();
            boolean isFar = horizon == null || strays.first().compareTo(horizon) >= 0;
            if (isFar && strays.size() <= STRAYS) {
                return;
            }
            hasLeapt |= isFar && stored.believed() != null;
            believed = higher(believed, strays.pollFirst());
        }
    }

    /** After the last value, a cursor with few numbers believes the lowest and those that are near it. */
    private void settle() {
        if (believed == null) {
            believed = strays.pollFirst();
            believeStrays();
        }
    }

    /** The place from which the next run will read, as far as is known. It only rises. */
    @Nullable
    BigDecimal from() {
        return higher(lowest, believed == null ? null : believed.subtract(lag));
    }

    /** Whether it must be saved even if no row was new. */
    boolean hasChanged() {
        return !stored.hasRun()
                || lag.compareTo(requireNonNull(stored.lag())) != 0
                || !stored.table().equalsIgnoreCase(table)
                || (foundWindow && !staysPut());
    }

    private boolean staysPut() {
        return highest != null && stored.highest() != null && highest.compareTo(stored.highest()) == 0;
    }

    /** Puts it in the state's values, and leaves the data alone. */
    public void save() {
        settle();
        new StoredCursor(table, column, axis, start, lag, from(), believed, highest).putIn(state);
    }

    /** For the log, after the last value. */
    public String summary() {
        String read = lowest == null ? "read every row" : "read from " + column + " " + axis.format(lowest) + " on";
        if (lowest != null && stored.from() != null && lowest.compareTo(stored.from()) < 0) {
            read += "; lag has grown, so for once rows below " + axis.format(stored.from()) + " count as given";
        }
        if (highest == null) {
            return read + "; the cursor has no value yet";
        }
        return read + "; the cursor " + (staysPut() ? "stays at " : "became ") + axis.format(highest);
    }

    /** What the user should know of values that are far from where they were expected. */
    public Optional<String> warning() {
        settle();
        if (!foundWindow && lowest != null && stored.believed() != null) {
            return Optional.of("no row has " + column + " at " + axis.format(lowest)
                    + " or above any more. If the source was restored, or counts anew, its new rows will not come until you rewind with "
                    + state.setCommand("VALUE") + ".");
        }
        if (highest == null || (staysPut() && !hasLeapt)) {
            return Optional.empty();
        }
        if (hasLeapt) {
            return Optional.of(column + " has leapt from " + axis.format(requireNonNull(stored.believed())) + " to "
                    + axis.format(highest) + ", and rows below " + axis.format(requireNonNull(from()))
                    + " will not come any more. If that is wrong, correct those rows and run "
                    + state.setCommand("VALUE") + ".");
        }
        // No zone is a day ahead of another.
        boolean isFar = axis == Axis.NUMBER ? !strays.isEmpty() : highest.compareTo(now.add(Axis.DAY)) > 0;
        return isFar
                ? Optional.of(column + " " + axis.format(highest) + " is far "
                        + (axis == Axis.NUMBER ? "above the other values" : "in the future")
                        + ". So that it hides no later row, lag does not count from it.")
                : Optional.empty();
    }
}
