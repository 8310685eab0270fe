package dev.tributary.excel.cells;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.BuiltinFormats;

/** The number format of each cell style, which alone tells a date from a number. */
public final class NumberFormats {
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^]]*]|general|am/pm|a/p|(?<=s|s])[.,]0+");

    private static final Format GENERAL = new Format(0, "General", Meaning.NUMBER);

    private Format[] ofStyles = new Format[0];

    public record Format(int id, String code, Meaning meaning) {}

    public enum Meaning {
        NUMBER,
        DATE,
        TIME,
        /** Hours that go past 24, as in {@code [h]:mm}. */
        DURATION
    }

    /** {@code custom} has the codes that the workbook defines, by id. */
    public void define(List<Integer> idOfEachStyle, Map<Integer, String> custom) {
        Map<String, Meaning> meanings = new HashMap<>();
        ofStyles = new Format[idOfEachStyle.size()];
        for (int style = 0; style < ofStyles.length; style++) {
            int id = idOfEachStyle.get(style);
            String code = custom.containsKey(id) ? custom.get(id) : builtIn(id);
            ofStyles[style] = new Format(id, code, meanings.computeIfAbsent(code, NumberFormats::meaningOf));
        }
    }

    /** A style that the workbook lacks is General, as it is in Excel. */
    public Format of(int style) {
        return style < ofStyles.length ? ofStyles[style] : GENERAL;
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
        if (StringUtils.containsAny(fields, "0#?")) {
            return Meaning.NUMBER;
        }
        if (StringUtils.containsAny(fields, "[")) {
            return Meaning.DURATION;
        }
        if (StringUtils.containsAny(fields, "hs") && !StringUtils.containsAny(fields, "yd")) {
            return Meaning.TIME;
        }
        return StringUtils.containsAny(fields, "ymd") ? Meaning.DATE : Meaning.NUMBER;
    }
}
