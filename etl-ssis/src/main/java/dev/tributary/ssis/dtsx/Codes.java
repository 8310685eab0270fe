package dev.tributary.ssis.dtsx;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.regex.Matcher.quoteReplacement;

import java.nio.charset.Charset;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Windows' numbers for locales, code pages and ways of comparing text. */
public final class Codes {
    private static final Map<Integer, String> LOCALES = table(
            "127 en-US 1025 ar-SA 1026 bg-BG 1027 ca-ES 1028 zh-TW 1029 cs-CZ 1030 da-DK 1031 de-DE 1032 el-GR 1033 en-US"
                    + " 1034 es-ES 1035 fi-FI 1036 fr-FR 1037 he-IL 1038 hu-HU 1039 is-IS 1040 it-IT 1041 ja-JP 1042 ko-KR 1043 nl-NL"
                    + " 1044 nb-NO 1045 pl-PL 1046 pt-BR 1048 ro-RO 1049 ru-RU 1050 hr-HR 1051 sk-SK 1052 sq-AL 1053 sv-SE 1054 th-TH"
                    + " 1055 tr-TR 1056 ur-PK 1057 id-ID 1058 uk-UA 1059 be-BY 1060 sl-SI 1061 et-EE 1062 lv-LV 1063 lt-LT 1065 fa-IR"
                    + " 1066 vi-VN 1067 hy-AM 1068 az-AZ 1069 eu-ES 1071 mk-MK 1078 af-ZA 1079 ka-GE 1081 hi-IN 1086 ms-MY 1087 kk-KZ"
                    + " 2052 zh-CN 2055 de-CH 2057 en-GB 2058 es-MX 2060 fr-BE 2064 it-CH 2067 nl-BE 2068 nn-NO 2070 pt-PT 2077 sv-FI"
                    + " 3073 ar-EG 3076 zh-HK 3079 de-AT 3081 en-AU 3082 es-ES 3084 fr-CA 4100 zh-SG 4105 en-CA 4106 es-GT 4108 fr-CH"
                    + " 5129 en-NZ 5130 es-CR 6153 en-IE 6154 es-PA 6156 fr-MC 7177 en-ZA 7178 es-DO 8202 es-VE 9226 es-CO 9242 sr-Latn-RS"
                    + " 10250 es-PE 11274 es-AR 12298 es-EC 13321 en-PH 13322 es-CL 14346 es-UY 14348 fr-MA 15370 es-PY 16393 en-IN"
                    + " 16394 es-BO 17417 en-MY 17418 es-SV 18441 en-SG 18442 es-HN 19466 es-NI 20490 es-PR 21514 es-US"
                    + " 1089 sw-KE 1091 uz-UZ 1093 bn-IN 1097 ta-IN 1104 mn-MN 1110 gl-ES 1121 ne-NP 1124 fil-PH 2049 ar-IQ 2073 ru-MD"
                    + " 2074 sr-Latn-RS 2117 bn-BD 3098 sr-RS 4103 de-LU 5121 ar-DZ 5132 fr-LU 5146 bs-BA 6145 ar-MA 7169 ar-TN 8193 ar-OM"
                    + " 8201 en-JM 10266 sr-RS 11265 ar-JO 11273 en-TT 12289 ar-LB 12297 en-ZW 13313 ar-KW 14337 ar-AE 14345 en-ID"
                    + " 15361 ar-BH 15369 en-HK 16385 ar-QA 19465 en-AE");
    private static final int LANGUAGE = 0x3FF;
    private static final int FIRST_COUNTRY = 0x400;
    private static final int IGNORE_CASE = 1;
    private static final int IGNORE_ACCENTS = 2;
    private static final int IGNORE_SYMBOLS = 4;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private Codes() {}

    /** Reads pairs of a number and a word. */
    public static Map<Integer, String> table(String pairs) {
        return Pattern.compile("(\\d+) (\\S+)")
                .matcher(pairs)
                .results()
                .collect(Collectors.toUnmodifiableMap(pair -> Integer.valueOf(pair.group(1)), pair -> pair.group(2)));
    }

    public static String locale(int id) {
        String tag = LOCALES.get(id > 0 && id < FIRST_COUNTRY && id != 127 ? id | FIRST_COUNTRY : id);
        if (tag == null) {
            throw new Unconvertible("Its locale has the id " + id + ", which is not known. Choose another in SSIS.");
        }
        return tag;
    }

    public static boolean hasDecimalComma(String locale) {
        return DecimalFormatSymbols.getInstance(Locale.forLanguageTag(locale)).getDecimalSeparator() == ',';
    }

    /** Countries that share a language sort alike, so an unknown one takes its language's order. */
    public static String collation(int localeId, int flags) {
        String tag = locale(LOCALES.containsKey(localeId) ? localeId : localeId & LANGUAGE);
        String rules = ((flags & IGNORE_SYMBOLS) == 0 ? "" : "-ka-shifted")
                + switch (flags & (IGNORE_CASE | IGNORE_ACCENTS)) {
                    case IGNORE_CASE -> "-ks-level2";
                    case IGNORE_ACCENTS -> "-kc-true-ks-level1";
                    case IGNORE_CASE | IGNORE_ACCENTS -> "-ks-level1";
                    default -> "";
                };
        refuseIf(
                flags != 0 && rules.isEmpty(),
                "It compares text with flags (" + flags + ") that no collation has. Choose a collation by hand.");
        return rules.isEmpty() ? tag : tag + "-u" + rules;
    }

    public static String encoding(int codePage) {
        String name = switch (codePage) {
            case 0 -> "windows-1252";
            case 65001 -> "UTF-8";
            case 1200 -> "UTF-16LE";
            case 1201 -> "UTF-16BE";
            case 20127 -> "US-ASCII";
            case 20866 -> "KOI8-R";
            case 54936 -> "GB18030";
            default -> codePage > 28590 && codePage < 28606 ? "ISO-8859-" + (codePage - 28590) : "windows-" + codePage;
        };
        return Stream.of(name, String.format(Locale.ROOT, "cp%03d", codePage))
                .filter(Charset::isSupported)
                .findFirst()
                .orElseThrow(
                        () -> new Unconvertible("Java has no code page " + codePage + ". Choose another encoding."));
    }

    /** Reads SSIS's {@code _x000D_} for a character. */
    public static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(code -> quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }
}
