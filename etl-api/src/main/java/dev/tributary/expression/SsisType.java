package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A type of SSIS with its parameters, as in {@code (DT_WSTR,10)}. */
record SsisType(Name name, List<Integer> parameters, Type type) {
    /** Each with the parameters that it takes. */
    enum Name {
        DT_BOOL(""),
        DT_I1(""),
        DT_I2(""),
        DT_I4(""),
        DT_I8(""),
        DT_UI1(""),
        DT_UI2(""),
        DT_UI4(""),
        DT_UI8(""),
        DT_R4(""),
        DT_R8(""),
        DT_CY(""),
        DT_DECIMAL(",scale"),
        DT_NUMERIC(",precision,scale"),
        DT_STR(",length,codepage"),
        DT_WSTR(",length"),
        DT_TEXT(",codepage"),
        DT_NTEXT(""),
        DT_BYTES(",length"),
        DT_IMAGE(""),
        DT_GUID(""),
        DT_DATE(""),
        DT_DBDATE(""),
        DT_DBTIME(""),
        DT_DBTIME2(",scale"),
        DT_DBTIMESTAMP(""),
        DT_DBTIMESTAMP2(",scale"),
        DT_DBTIMESTAMPOFFSET(",scale"),
        DT_FILETIME("");

        private final String parameters;

        Name(String parameters) {
            this.parameters = parameters;
        }
    }

    private static final int DECIMAL_DIGITS = 29;

    static boolean isName(String word) {
        return names().contains(word.toUpperCase(Locale.ROOT));
    }

    static SsisType of(Phrase cast) {
        if (!isName(cast.text())) {
            throw new Mistake("there is no type " + cast.text() + ". " + Wording.suggest(cast.text(), names()));
        }
        Name name = Name.valueOf(cast.text().toUpperCase(Locale.ROOT));
        List<Integer> given = cast.operands().stream()
                .skip(1)
                .map(size -> Integer.valueOf(size.text()))
                .toList();
        if (given.size()
                != name.parameters.chars().filter(letter -> letter == ',').count()) {
            throw new Mistake("those are not the parameters of " + name + ". Write (" + name + name.parameters + ").");
        }
        if (name.parameters.startsWith(",length") && given.get(0) == 0) {
            throw new Mistake("a length is at least 1. Raise it.");
        }
        SsisType parsed = new SsisType(name, given, typeOf(name, given));
        if (parsed.fractionDigits() > Ticks.FRACTION_DIGITS) {
            throw new Mistake("a time has at most 7 digits after the point. Lower the scale.");
        }
        return parsed;
    }

    int fractionDigits() {
        return type.isTemporal() && !parameters.isEmpty() ? parameters.get(0) : Ticks.FRACTION_DIGITS;
    }

    private static List<String> names() {
        return Arrays.stream(Name.values()).map(Name::name).toList();
    }

    private static Type typeOf(Name name, List<Integer> given) {
        return switch (name) {
            case DT_BOOL -> Type.BOOLEAN;
            case DT_I1, DT_I2, DT_I4, DT_UI1, DT_UI2 -> Type.INT32;
            case DT_I8, DT_UI4 -> Type.INT64;
            case DT_UI8 -> Type.decimal(20, 0);
            case DT_R4, DT_R8 -> Type.FLOAT64;
            case DT_CY -> Type.decimal(19, 4);
            case DT_DECIMAL -> Type.decimal(DECIMAL_DIGITS, given.get(0));
            case DT_NUMERIC -> Type.decimal(given.get(0), given.get(1));
            case DT_STR, DT_WSTR -> Type.string(given.get(0));
            case DT_TEXT, DT_NTEXT -> Type.STRING;
            case DT_BYTES, DT_IMAGE -> Type.BINARY;
            case DT_GUID -> Type.UUID;
            case DT_DBDATE -> Type.DATE;
            case DT_DBTIME, DT_DBTIME2 -> Type.TIME;
            case DT_DATE, DT_DBTIMESTAMP, DT_DBTIMESTAMP2, DT_FILETIME -> Type.TIMESTAMP;
            case DT_DBTIMESTAMPOFFSET -> Type.TIMESTAMPTZ;
        };
    }
}
