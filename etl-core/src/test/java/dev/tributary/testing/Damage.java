package dev.tributary.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small random changes to text and bytes, of the kinds that parsers get wrong. */
public final class Damage {
    /** Values at the edges of the types, and just beyond them. */
    public static final List<String> VALUES = List.of(
            "",
            " ",
            "0",
            "-0",
            "1",
            "-1",
            "2",
            "38",
            "39",
            "255",
            "65536",
            "2147483647",
            "2147483648",
            "-2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "9223372036854775808",
            "9".repeat(38),
            "9".repeat(39),
            "0." + "0".repeat(37) + "1",
            "1e308",
            "1e309",
            "1e-400",
            "1e2147483647",
            "1e-2147483648",
            "0e999999999",
            "NaN",
            "-Infinity",
            "1.5",
            ".",
            "-",
            "0x",
            "0xF",
            "1,234",
            "٣",
            "１２",
            "true",
            "null",
            "0001-01-01",
            "9999-12-31",
            "0000-00-00",
            "2023-02-29",
            "+10000-01-01",
            "24:00:00",
            "23:59:60",
            "9999-12-31 23:59:59.9999999",
            "0001-01-01T00:00:00+18:00",
            "9999-12-31T23:59:59-18:00",
            "é",
            "İ",
            "😀",
            "x".repeat(300));

    private static final List<String> MARKS = List.of(
            "\"", "\"\"", "'", ",", ";", "|", "\t", "\n", "\r", "\r\n", " ", "(", ")", "[", "]", "{", "}", "<", ">",
            "/", "\\", "*", "?", "%", "#", "@", ":", "=", ".", "-", "+", "&", "$", "${", "--", "/*", "\u00a0", "\u200b",
            "\ufeff", "\u0301");

    private static final Pattern TOKEN = Pattern.compile("(?s)[\\p{L}_]+|\\d+|.");

    private Damage() {}

    /** Drops, repeats, swaps or replaces a few words, numbers or marks. */
    public static String to(String text, Dice dice) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(text).results().map(MatchResult::group).toList());
        tokens.add("");
        for (int changes = 1 + dice.size(4); changes > 0; changes--) {
            int at = dice.nextInt(tokens.size());
            String old = tokens.get(at);
            tokens.set(
                    at,
                    switch (dice.nextInt(8)) {
                        case 0 -> "";
                        case 1 -> old.repeat(2 + dice.size(20));
                        case 2 -> dice.pick(tokens);
                        case 3 -> dice.pick(MARKS);
                        case 4, 5 -> dice.pick(MARKS) + old;
                        default -> dice.pick(VALUES);
                    });
        }
        return String.join("", dice.oneIn(12) ? tokens.subList(0, dice.nextInt(tokens.size())) : tokens);
    }

    /** Overwrites a few bytes. */
    public static byte[] to(byte[] bytes, Dice dice) {
        byte[] changed = bytes.clone();
        for (int changes = 1 + dice.size(3); changes > 0 && bytes.length > 0; changes--) {
            changed[dice.nextInt(changed.length)] =
                    (byte) (int) dice.pick(List.of(0, 1, 0x1A, 0x7F, 0x80, 0xC3, 0xED, 0xFF, dice.nextInt(256)));
        }
        return changed;
    }

    /** A text file, which now and then is no longer UTF-8. */
    public static byte[] toFile(String text, Dice dice) {
        byte[] bytes = to(text, dice).getBytes(UTF_8);
        return dice.oneIn(10) ? to(bytes, dice) : bytes;
    }
}
