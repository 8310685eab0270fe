package dev.tributary.jdbc.scd;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.ListLexer;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Fixed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that say when a version is valid. */
public record PeriodOptions(
        @Doc("The input's column that says when each row became true.") @Fixed @Nullable
        String at,

        @Doc("When the whole input became true, such as `${run.started}`, in place of `at`.") @Nullable
        Moment asOf,

        @Doc("The table's column for the first moment of a version.") @Fixed @Nullable
        String validFrom,

        @Doc("The table's column for the first moment after a version.") @Fixed @Nullable
        String validTo,

        @Doc("The `valid-from` of a key's first version, such as `1900-01-01`. By default, its row's own.") @Nullable
        Moment firstFrom,

        @Doc("The `valid-to` of a current version, such as `9999-12-31`. By default, NULL.") @Nullable
        Moment openEnd,

        @Doc("The table's column that flags the current version.") @Fixed @Nullable
        String current,

        @Doc("What a flag that is text holds, for the current version and for the others.") @Default("Y, N")
        Flags currentValues) {
    public record Flags(String yes, String no) {
        public static Flags parse(String text) {
            List<String> both = ListLexer.names(text);
            if (both.size() != 2 || both.get(0).equalsIgnoreCase(both.get(1))) {
                throw new Mistake("that is not two different values. Write it like \"Current, Expired\".");
            }
            return new Flags(both.get(0), both.get(1));
        }
    }

    public PeriodOptions {
        if ((validFrom == null) != (validTo == null)) {
            throw new Mistake("a version needs both valid-from and valid-to. Add the other.");
        }
        if (validFrom != null && (at == null) == (asOf == null)) {
            throw new Mistake(
                    at == null
                            ? "nothing says when a change took place. Name the column with at=\"...\", or date the whole input with as-of=\"${run.started}\"."
                            : "it has both at and as-of. Remove one.");
        }
        if (validFrom == null && (asOf != null || firstFrom != null || openEnd != null)) {
            throw new Mistake(
                    "as-of, first-from and open-end do nothing without dates. Add valid-from and valid-to, or remove them.");
        }
    }

    boolean isDated() {
        return validFrom != null;
    }
}
