package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.List;

/** What a {@link Syntax} gives for text whose meaning the package has to say. There is at least one reading. */
record Undecided(List<?> readings, BadValue fault) {
    static Undecided byCountry(List<?> readings) {
        return new Undecided(readings, new BadValue(ErrorCode.AMBIGUOUS, "depends on its writer's country"));
    }

    /** A value that the type cannot hold in any reading is a row error like any other. */
    BadValue faultIn(Type type) {
        BadValue unfit = fault;
        for (Object reading : readings) {
            try {
                Values.append(type, reading, new VectorBuilder(1));
                return fault;
            } catch (BadValue why) {
                unfit = why;
            }
        }
        return unfit;
    }
}
