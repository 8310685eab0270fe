package dev.tributary.jdbc.scd;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.List;

/** A date, a timestamp or a whole number that an attribute gives. One with a zone is taken in UTC. */
public record Moment(String text, Type type, long value) {
    public static Moment parse(String text) {
        String written = text.strip();
        Type type = written.matches("-?\\d+")
                ? Type.INT64
                : !written.contains(":")
                        ? Type.DATE
                        : written.matches(".*:.*(Z|UTC|[+-][\\d:]+)") ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
        VectorBuilder one = new VectorBuilder(1);
        try {
            new TextParser(type, TextStyle.PLAIN).append(written, one);
        } catch (BadValue fault) {
            throw new Mistake("that " + fault.getMessage() + ". Write it like 2024-01-31 or 2024-01-31 13:05:00.");
        }
        if (one.build().isNull(0)) {
            throw new Mistake("it is empty. Write it like 2024-01-31 or 2024-01-31 13:05:00.");
        }
        return new Moment(
                written,
                type.equals(Type.TIMESTAMPTZ) ? Type.TIMESTAMP : type,
                one.build().getLong(0));
    }

    /** Whether versions can be dated with this type. */
    static boolean suits(Type type) {
        return isWhole(type)
                || List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ).contains(type);
    }

    private static boolean isWhole(Type type) {
        return type.isExactNumber() && type.scale() == 0 && !type.isHeldInBytes();
    }

    /** Without a fraction of a second, which many columns cannot hold. */
    Moment toSecond() {
        return type.equals(Type.TIMESTAMP)
                ? new Moment(text, type, value - Math.floorMod(value, Ticks.PER_SECOND))
                : this;
    }

    /** As a vector of that type holds it. A date drops the time of day. */
    long in(Type wanted) {
        if (isWhole(wanted) != isWhole(type)) {
            throw new Mistake(Wording.quoted(text) + " is " + type.withArticle() + ", but the versions are dated with "
                    + wanted.withArticle() + ". Write it as one.");
        }
        if (type.equals(Type.DATE) == wanted.equals(Type.DATE)) {
            return value;
        }
        return type.equals(Type.DATE) ? value * Ticks.PER_DAY : Math.floorDiv(value, Ticks.PER_DAY);
    }
}
