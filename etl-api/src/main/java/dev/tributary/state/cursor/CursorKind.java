package dev.tributary.state.cursor;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.state.State;
import dev.tributary.state.StateKind;
import java.util.List;

/** Shows a {@link Watermark}, and sets it: the next run then gives every row from that value on, given before or not. */
public final class CursorKind implements StateKind {
    public static final CursorKind INSTANCE = new CursorKind();

    private CursorKind() {}

    @Override
    public String name() {
        return "cursor";
    }

    @Override
    public List<String> describe(State state) {
        StoredCursor stored = StoredCursor.of(state);
        Axis axis = stored.axis();
        if (axis == null || stored.highest() == null) {
            return List.of(
                    "the next run gives every row" + (stored.start() == null ? "" : " from " + stored.start() + " on"));
        }
        return List.of(stored.column() + " is " + axis.format(stored.highest()) + "; the next run looks for new rows "
                + (stored.from() == null ? "everywhere" : "from " + axis.format(stored.from()) + " on"));
    }

    @Override
    public void set(State state, String value) {
        StoredCursor stored = StoredCursor.of(state);
        if (stored.axis() != null) {
            stored.axis().given("the value", value);
        } else {
            requireAValue("the value", value);
        }
        state.clear();
        new StoredCursor("", "", stored.axis(), value.strip(), null, null, null, null).putIn(state);
    }

    /** For a cursor whose type is not known yet. */
    static Axis requireAValue(String what, String text) {
        Axis axis = Axis.guess(text);
        if (axis == null) {
            throw new Mistake(
                    what + " " + Wording.quoted(text)
                            + " is not a number, a date or a timestamp. Write it like 1000, 2027-01-31 or 2027-01-31 18:00:00.");
        }
        return axis;
    }
}
