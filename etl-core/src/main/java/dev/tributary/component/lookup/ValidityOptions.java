package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.ListLexer;
import dev.tributary.plan.Port;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Fixed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that pick, among the versions of a key, the one that was valid at a row's date. */
public record ValidityOptions(
        @Doc("The input's column with the date at which the reference row must be valid.") @Fixed @Nullable
        String at,

        @Doc("The reference's column with the first moment of a version. NULL means since always.") @Fixed @Nullable
        String validFrom,

        @Doc(
                "The reference's column with the first moment after a version. NULL means current. Without this attribute, a version lasts until the next begins.")
        @Fixed
        @Nullable
        String validTo) {

    /** The input's moment, and where each version begins and ends. */
    record Validity(Moments at, Moments from, @Nullable Moments to) {}

    /** A column, read as longs that compare with those of the others. */
    record Moments(int column, Type type, Type comparedAs) {
        Vector of(Batch batch) {
            Vector values = batch.column(column);
            if (!type.equals(Type.DATE)) {
                return Conversion.widen(values, type, comparedAs);
            }
            long[] ticks = new long[values.size()];
            Arrays.setAll(ticks, row -> values.getLong(row) * Ticks.PER_DAY);
            return values.withValues(ticks);
        }
    }

    public ValidityOptions {
        if ((at == null) != (validFrom == null) || (validTo != null && at == null)) {
            throw new Mistake(
                    "a lookup by date needs both at, the input's date, and valid-from, the start of each version. Set both.");
        }
    }

    /** Null for a lookup by key alone. */
    @Nullable
    Validity resolve(Port input, Port reference) {
        if (at == null || validFrom == null) {
            return null;
        }
        List<Side> sides = new ArrayList<>(List.of(Side.of(input, at), Side.of(reference, validFrom)));
        if (validTo != null) {
            sides.add(Side.of(reference, validTo));
        }
        Type type = commonType(sides);
        List<Moments> moments = sides.stream()
                .map(side -> new Moments(side.index, side.column().type(), type))
                .toList();
        return new Validity(moments.get(0), moments.get(1), validTo == null ? null : moments.get(2));
    }

    private record Side(Port port, int index) {
        static Side of(Port port, String written) {
            List<String> names = ListLexer.items(written, item -> item.name().written());
            if (names.size() > 1) {
                throw new Mistake(Wording.quoted(written) + " lists several columns. Name one.");
            }
            String name = names.get(0);
            int index = port.schema().find(name);
            if (index < 0) {
                throw Mistake.aboutColumns(
                        "\"" + port.name() + "\" has no column \"" + name + "\" to find a version by. "
                                + Wording.suggest(name, port.schema().names()));
            }
            return new Side(port, index);
        }

        Column column() {
            return port.schema().column(index);
        }

        /** A date stands for its midnight, so that it compares with a timestamp. */
        Type comparedAs() {
            return column().type().equals(Type.DATE) ? Type.TIMESTAMP : column().type();
        }

        String describe() {
            return column().name() + " is " + column().type().withArticle() + " in \"" + port.name() + "\"";
        }
    }

    private static Type commonType(List<Side> sides) {
        Type type = sides.get(0).comparedAs();
        for (Side side : sides) {
            if (side.comparedAs().isHeldInBytes() || side.comparedAs().equals(Type.FLOAT64)) {
                throw new Mistake(
                        side.describe()
                                + ", which cannot place a version. Make it a date, a timestamp, or an exact number of up to 18 digits.");
            }
            type = Conversion.common(type, side.comparedAs())
                    .filter(common -> !common.isWideDecimal())
                    .orElseThrow(() -> new Mistake(
                            sides.get(0).describe() + ", but " + side.describe() + ". Give them the same type."));
        }
        return type;
    }
}
