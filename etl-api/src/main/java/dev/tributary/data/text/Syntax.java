package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.util.List;
import java.util.UUID;

/** Reads every accepted spelling of one kind of value. Safe for any thread. */
interface Syntax {
    /** Text, with no space round it, as an object for {@link dev.tributary.data.value.Values#append} or as {@link Undecided}. */
    Object read(String text) throws BadValue;

    /** What it gives for text whose meaning the package has to say. There is at least one reading. */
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

    static Syntax of(Type type, TextStyle style) {
        return switch (type.kind()) {
            case INT32, INT64, FLOAT64, DECIMAL -> new NumberSyntax(type, style);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                style.format() == null ? new DateSyntax(type, style) : new DatePattern(type, style.format(), style);
            case BOOLEAN -> TokenSyntax.forBoolean(style.format());
            case BINARY -> TokenSyntax.forBinary(style.format());
            case UUID, STRING -> {
                if (style.format() != null) {
                    throw new Mistake(
                            type.withArticle() + " takes no format. Remove it, or set the type that it is for.");
                }
                yield type.isText() ? text -> text : TokenSyntax::readUuid;
            }
        };
    }
}
