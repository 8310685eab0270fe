package dev.tributary.expression.ssis;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The types of SSIS. Each has the type of ours that holds it, and its parameters. */
@SuppressWarnings("ImmutableEnumChecker")
public enum SsisType {
    DT_BOOL(Type.BOOLEAN),
    DT_I1(Type.INT32),
    DT_I2(Type.INT32),
    DT_I4(Type.INT32),
    DT_I8(Type.INT64),
    DT_UI1(Type.INT32),
    DT_UI2(Type.INT32),
    DT_UI4(Type.INT64),
    DT_UI8(Type.decimal(20, 0)),
    DT_R4(Type.FLOAT64),
    DT_R8(Type.FLOAT64),
    DT_CY(Type.decimal(19, 4)),
    DT_DECIMAL(Type.decimal(29, 0), "scale"),
    DT_NUMERIC(Type.decimal(Type.MOST_DIGITS, 0), "precision", "scale"),
    DT_STR(Type.STRING, "length", "codepage"),
    DT_WSTR(Type.STRING, "length"),
    DT_TEXT(Type.STRING, "codepage"),
    DT_NTEXT(Type.STRING),
    DT_BYTES(Type.BINARY, "length"),
    DT_IMAGE(Type.BINARY),
    DT_GUID(Type.UUID),
    DT_DATE(Type.TIMESTAMP),
    DT_DBDATE(Type.DATE),
    DT_DBTIME(Type.TIME),
    DT_DBTIME2(Type.TIME, "scale"),
    DT_DBTIMESTAMP(Type.TIMESTAMP),
    DT_DBTIMESTAMP2(Type.TIMESTAMP, "scale"),
    DT_DBTIMESTAMPOFFSET(Type.TIMESTAMPTZ, "scale"),
    DT_FILETIME(Type.TIMESTAMP);

    private final Type type;

    private final List<String> parameters;

    SsisType(Type type, String... parameters) {
        this.type = type;
        this.parameters = List.of(parameters);
    }

    public static boolean isName(String word) {
        return names().contains(word.toUpperCase(Locale.ROOT));
    }

    static SsisType parse(String word) {
        if (!isName(word)) {
            throw new Mistake("there is no type " + word + ". " + Wording.suggest(word, names()));
        }
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    private static List<String> names() {
        return Arrays.stream(values()).map(SsisType::name).toList();
    }

    /** Our type for this one with those parameters, as in {@code (DT_WSTR,10)}. */
    Type with(List<Integer> given) {
        if (given.size() != parameters.size()) {
            String written =
                    parameters.stream().map(parameter -> "," + parameter).collect(joining("", name(), ""));
            throw new Mistake("those are not the parameters of " + this + ". Write (" + written + ").");
        }
        if (parameters.contains("length") && given.get(0) == 0) {
            throw new Mistake("a length is at least 1. Raise it.");
        }
        if (type.isTemporal() && !given.isEmpty() && given.get(0) > Ticks.FRACTION_DIGITS) {
            throw new Mistake("a time has at most 7 digits after the point. Lower the scale.");
        }
        return switch (this) {
            case DT_DECIMAL -> Type.decimal(type.size(), given.get(0));
            case DT_NUMERIC -> Type.decimal(given.get(0), given.get(1));
            case DT_STR, DT_WSTR -> Type.string(given.get(0));
            default -> type;
        };
    }
}
