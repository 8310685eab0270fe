package dev.tributary.expression;

import dev.tributary.data.LetterCase;
import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.BadValue;
import java.util.Arrays;
import java.util.List;

/** The functions on text. They work on its UTF-8, and count in code points. */
final class TextFunctions {
    private TextFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        if (function == BuiltIn.LEN && arguments.get(0).type.equals(Type.BINARY)) {
            return site.compute(Type.INT32, row -> row.give(row.length(0)), arguments.get(0));
        }
        Term[] checked = new Term[arguments.size()];
        Arrays.setAll(
                checked,
                index -> takesInteger(function, index)
                        ? site.integer(arguments.get(index))
                        : site.text(arguments.get(index)));
        Type same = checked[0].type;
        return switch (function) {
            case LEN -> site.compute(Type.INT32, row -> row.give(characters(row)), checked);
            case CODEPOINT ->
                site.computeOrNull(
                        Type.INT32,
                        row -> row.giveValue(row.length(0) == 0 ? null : Utf8.codePoint(row.bytes(0), row.start(0))),
                        checked);
            case FINDSTRING -> site.compute(Type.INT32, TextSearch::find, checked);
            case LEFT ->
                site.compute(
                        same,
                        row -> row.givePart(row.start(0), after(row, row.start(0), row.atLeast(0, 1, "a length"))),
                        checked);
            case RIGHT ->
                site.compute(
                        same,
                        row -> row.givePart(
                                Utf8.back(row.bytes(0), row.start(0), row.end(0), row.atLeast(0, 1, "a length")),
                                row.end(0)),
                        checked);
            case SUBSTRING -> site.compute(same, TextFunctions::substring, checked);
            case LOWER, UPPER ->
                site.fold(new Mapping(
                        same,
                        checked[0].mayBeNull,
                        checked[0],
                        (text, rows) -> LetterCase.valueOf(function.name()).change(text)));
            case REVERSE -> site.compute(same, TextFunctions::reverse, checked);
            case TRIM, LTRIM, RTRIM ->
                site.compute(same, row -> trim(row, function != BuiltIn.RTRIM, function != BuiltIn.LTRIM), checked);
            case REPLACE -> site.compute(Type.STRING, TextSearch::replace, checked);
            case REPLICATE -> site.compute(Type.STRING, TextFunctions::replicate, checked);
            case TOKEN -> site.compute(same, TextSearch::token, checked);
            case TOKENCOUNT -> site.compute(Type.INT32, TextSearch::countTokens, checked);
            default -> site.compute(Type.STRING, row -> pad(row, function == BuiltIn.LPAD), checked);
        };
    }

    /** The {@code +} of two texts. */
    static Term join(Site site, Term left, Term right) {
        long size = (long) site.text(left).type.size() + site.text(right).type.size();
        boolean unlimited = left.type.size() == 0 || right.type.size() == 0 || size > Cursor.LONGEST_TEXT;
        return site.compute(Type.string(unlimited ? 0 : (int) size), TextFunctions::concatenate, left, right);
    }

    /** A NULL has no bytes, and so adds nothing. */
    static void concatenate(Cursor row) throws BadValue {
        for (int argument = 0; argument < row.count(); argument++) {
            row.add(argument);
        }
        row.giveText();
    }

    private static boolean takesInteger(BuiltIn function, int argument) {
        return switch (function) {
            case LEFT, RIGHT, SUBSTRING, REPLICATE -> argument > 0;
            case FINDSTRING, TOKEN -> argument == 2;
            case LPAD, RPAD -> argument == 1;
            default -> false;
        };
    }

    private static int characters(Cursor row) {
        return Words.characters(row.bytes(0), row.start(0), row.end(0));
    }

    private static int after(Cursor row, int from, int characters) {
        return Utf8.forward(row.bytes(0), from, row.end(0), characters);
    }

    private static void substring(Cursor row) throws BadValue {
        int from = after(row, row.start(0), row.atLeast(1, 1, "a start") - 1);
        row.givePart(from, row.count() > 2 ? after(row, from, row.atLeast(0, 2, "a length")) : row.end(0));
    }

    private static void trim(Cursor row, boolean left, boolean right) {
        byte[] text = row.bytes(0);
        int from = row.start(0);
        int to = row.end(0);
        while (left && from < to && text[from] == ' ') {
            from++;
        }
        while (right && from < to && text[to - 1] == ' ') {
            to--;
        }
        row.givePart(from, to);
    }

    private static void reverse(Cursor row) throws BadValue {
        for (int to = row.end(0); to > row.start(0); ) {
            int from = Utf8.back(row.bytes(0), row.start(0), to, 1);
            row.add(row.bytes(0), from, to);
            to = from;
        }
        row.giveText();
    }

    private static void replicate(Cursor row) throws BadValue {
        row.addTimes(0, row.atLeast(0, 1, "a count"));
        row.giveText();
    }

    /** Text that is long enough already is left whole. */
    private static void pad(Cursor row, boolean left) throws BadValue {
        int missing = row.atLeast(0, 1, "a length") - characters(row);
        if (Words.characters(row.bytes(2), row.start(2), row.end(2)) != 1) {
            throw Kernel.invalid("needs one character to pad with");
        }

        if (!left) {
            row.add(0);
        }
        row.addTimes(2, missing);
        if (left) {
            row.add(0);
        }
        row.giveText();
    }
}
