package dev.tributary.expression;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The functions, each with its parameters. One in [brackets] may be left out, and "..." stands for any more. */
enum BuiltIn {
    ABS(Family.NUMBER, "number"),
    CEILING(Family.NUMBER, "number"),
    FLOOR(Family.NUMBER, "number"),
    ROUND(Family.NUMBER, "number, [places]"),
    SIGN(Family.NUMBER, "number"),
    SQUARE(Family.NUMBER, "number"),
    SQRT(Family.NUMBER, "number"),
    EXP(Family.NUMBER, "number"),
    LN(Family.NUMBER, "number"),
    LOG(Family.NUMBER, "number"),
    POWER(Family.NUMBER, "number, exponent"),
    HEX(Family.NUMBER, "integer"),
    CODEPOINT(Family.TEXT, "text"),
    FINDSTRING(Family.TEXT, "text, search, [occurrence]"),
    LEN(Family.TEXT, "text"),
    LEFT(Family.TEXT, "text, length"),
    RIGHT(Family.TEXT, "text, length"),
    SUBSTRING(Family.TEXT, "text, start, [length]"),
    LOWER(Family.TEXT, "text"),
    UPPER(Family.TEXT, "text"),
    REVERSE(Family.TEXT, "text"),
    TRIM(Family.TEXT, "text"),
    LTRIM(Family.TEXT, "text"),
    RTRIM(Family.TEXT, "text"),
    REPLACE(Family.TEXT, "text, search, replacement"),
    REPLICATE(Family.TEXT, "text, times"),
    TOKEN(Family.TEXT, "text, delimiters, occurrence"),
    TOKENCOUNT(Family.TEXT, "text, delimiters"),
    LPAD(Family.TEXT, "text, length, padding"),
    RPAD(Family.TEXT, "text, length, padding"),
    REGEX_MATCH(Family.REGEX, "text, pattern"),
    REGEX_EXTRACT(Family.REGEX, "text, pattern, [group]"),
    REGEX_REPLACE(Family.REGEX, "text, pattern, replacement"),
    MD5(Family.HASH, "text"),
    SHA1(Family.HASH, "text"),
    SHA256(Family.HASH, "text"),
    SHA512(Family.HASH, "text"),
    HASH(Family.HASH, "value, ..."),
    DATEADD(Family.DATE, "part, number, date"),
    DATEDIFF(Family.DATE, "part, start, end"),
    DATEPART(Family.DATE, "part, date"),
    DAY(Family.DATE, "date"),
    MONTH(Family.DATE, "date"),
    YEAR(Family.DATE, "date"),
    GETDATE(Family.DATE, ""),
    GETUTCDATE(Family.DATE, ""),
    TO_ZONE(Family.DATE, "timestamptz, zone"),
    FROM_ZONE(Family.DATE, "timestamp, zone"),
    ISNULL(Family.ANY, "value"),
    REPLACENULL(Family.ANY, "value, replacement"),
    COALESCE(Family.ANY, "value, value, ..."),
    NULLIF(Family.ANY, "value, unwanted"),
    LEAST(Family.ANY, "value, value, ..."),
    GREATEST(Family.ANY, "value, value, ..."),
    CONCAT(Family.ANY, "value, ..."),
    FORMAT(Family.ANY, "value, format, [locale]");

    /** A family's class is loaded only when one of its functions is used. */
    private enum Family {
        NUMBER,
        TEXT,
        REGEX,
        HASH,
        DATE,
        ANY
    }

    private final Family family;
    private final String parameters;

    BuiltIn(Family family, String parameters) {
        this.family = family;
        this.parameters = parameters;
    }

    static List<String> names() {
        return Arrays.stream(values()).map(BuiltIn::name).toList();
    }

    static BuiltIn find(String name, int arguments) {
        List<String> names = names();
        int index = names.indexOf(name.toUpperCase(Locale.ROOT));
        if (index < 0) {
            String hint = name.regionMatches(true, 0, "DT_", 0, 3)
                    ? "Write a cast like (DT_I4)x."
                    : Wording.suggest(ours(name), names);
            throw new Mistake("there is no function " + name + ". " + hint);
        }
        BuiltIn function = values()[index];
        List<String> taken = function.parameters.isEmpty() ? List.of() : List.of(function.parameters.split(", "));
        long least = taken.stream()
                .filter(parameter -> Character.isLetter(parameter.charAt(0)))
                .count();
        if (arguments < least || (arguments > taken.size() && !taken.contains("..."))) {
            throw new Mistake(function + " does not take " + Wording.count(arguments, "argument") + ". Write "
                    + function + "(" + function.parameters + ")"
                    + (function == ISNULL ? ", or COALESCE to replace NULL." : "."));
        }
        return function;
    }

    boolean takesDatePart() {
        return this == DATEADD || this == DATEDIFF || this == DATEPART;
    }

    Term bind(Site site, List<Term> arguments) {
        return switch (family) {
            case NUMBER -> NumberFunctions.bind(this, site, arguments);
            case TEXT -> TextFunctions.bind(this, site, arguments);
            case REGEX -> RegexFunctions.bind(this, site, arguments);
            case HASH -> HashFunctions.bind(this, site, arguments);
            case DATE -> DateFunctions.bind(this, site, arguments);
            case ANY -> GeneralFunctions.bind(this, site, arguments);
        };
    }

    /** What a function of some SQL dialect is called here. */
    static String ours(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "LENGTH", "CHAR_LENGTH" -> "LEN";
            case "NVL", "IFNULL" -> "COALESCE";
            case "SUBSTR", "MID" -> "SUBSTRING";
            case "CHARINDEX", "INSTR", "POSITION", "CONTAINS" -> "FINDSTRING";
            case "NOW", "TODAY" -> "GETDATE";
            case "CEIL" -> "CEILING";
            default -> name;
        };
    }
}
