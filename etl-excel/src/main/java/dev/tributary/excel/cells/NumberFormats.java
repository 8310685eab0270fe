package dev.tributary.excel.cells;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;

/** The number format of each cell style, which alone tells a date from a number. */
public final class NumberFormats {
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^]]*]|general|am/pm|a/p|(?<=s|s])[.,]0+");

    private final int[] ids;
    private final String[] codes;
    private final Meaning[] meanings;

    public enum Meaning {
        NUMBER,
        DATE,
        TIME,
        /** Hours that go past 24, as in {@code [h]:mm}. */
        DURATION
    }

    /** {@code custom} has the codes that the workbook defines, by id. */
    public NumberFormats(List<Integer> idOfEachStyle, Map<Integer, String> custom) {
        ids = idOfEachStyle.stream().mapToInt(Integer::intValue).toArray();
        codes = Arrays.stream(ids)
                .mapToObj(id -> custom.containsKey(id) ? custom.get(id) : builtIn(id))
                .toArray(String[]::new);
        Map<String, Meaning> known = new HashMap<>();
        meanings = Arrays.stream(codes)
                .map(code -> known.computeIfAbsent(code, NumberFormats::meaningOf))
                .toArray(Meaning[]::new);
    }

    /** A style that the workbook lacks is General, as it is in Excel. */
    public Meaning meaning(int style) {
        return style < meanings.length ? meanings[style] : Meaning.NUMBER;
    }

    public String code(int style) {
        return style < codes.length ? codes[style] : "General";
    }

    public int id(int style) {
        return style < ids.length ? ids[style] : 0;
    }

    /** POI lacks the ids that East Asian and Thai editions of Excel use for dates and times. */
    private static String builtIn(int id) {
        if (id == 32 || id == 33 || id == 75 || id == 76 || id == 78 || id == 80) {
            return "h:mm:ss";
        }
        if (id == 79) {
            return "[h]:mm:ss";
        }
        if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)) {
            return "yyyy/m/d";
        }
        String code = BuiltinFormats.getBuiltinFormat(id);
        return code == null || code.startsWith("reserved") ? "General" : code;
    }

    /** POI's own test takes a date with words in it, such as {@code "Week of" d mmm}, for a number. */
    private static Meaning meaningOf(String code) {
        String fields =
                LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
        if (hasAny(fields, "0#?")) {
            return Meaning.NUMBER;
        }
        if (hasAny(fields, "[")) {
            return Meaning.DURATION;
        }
        if (hasAny(fields, "hs") && !hasAny(fields, "yd")) {
            return Meaning.TIME;
        }
        return hasAny(fields, "ymd") ? Meaning.DATE : Meaning.NUMBER;
    }

    private static boolean hasAny(String fields, String letters) {
        return letters.chars().anyMatch(letter -> fields.indexOf(letter) >= 0);
    }
}
