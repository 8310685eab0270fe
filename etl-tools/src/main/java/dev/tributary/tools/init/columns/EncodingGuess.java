package dev.tributary.tools.init.columns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.LocaleData;
import com.ibm.icu.util.ULocale;
import dev.tributary.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The encoding under which the words of files that are not UTF-8 are spelt in the alphabet of one language. ICU's
 * detector only breaks ties: it is made for prose, and a table has a few names among its numbers.
 *
 * @param words those that are not ASCII, as this encoding reads them
 * @param fit the share of their other characters that belong where they stand
 */
public record EncodingGuess(Charset charset, String words, double fit) {
    private static final int MOST_WORDS = 2000;
    private static final double LEAST_FIT = 0.8;

    /** No encoding has these as the second byte of a character. */
    private static final Pattern WORD_BREAK = Pattern.compile("[\\x00-\\x2F:-?]+");

    private static final UnicodeSet SIGNS = new UnicodeSet(
                    "[\\u20AC\\u00A3\\u00A5\\u00A7\\u00A9\\u00AB\\u00AE\\u00B0-\\u00B3\\u00B5\\u00B7\\u00BB-\\u00BF\\u00AA\\u00BA\\u00A1\\u00D7\\u201C-\\u201E\\u2018\\u2022\\u2122\\u2116]")
            .freeze();

    /** These may also stand within a word. */
    private static final UnicodeSet MARKS = new UnicodeSet(
                    "[\\u00A0\\u00AD\\u00B4\\u2013\\u2014\\u2019\\u2026\\u3000-\\u301F\\u30FB\\uFF01-\\uFF5E]")
            .freeze();

    /** Each encoding with its languages, the commonest first. A Western file may have names from several countries. */
    private static final String CANDIDATES = """
            windows-1252 de+es+it+sv+da+ca+nl de+es+fr+sv+da de+es+it+pt is et, windows-1250 cs pl hu sk hr ro, \
            windows-1254 tr, windows-1257 lt lv, ISO-8859-2 cs pl, x-MacRoman de+es+fr pt it sv da, \
            IBM850 de fr es pt it, windows-1251 ru uk sr, x-windows-949 ko, GB18030 zh, windows-31j ja, \
            x-windows-950 zh_Hant, EUC-JP ja, windows-1253 el, windows-1255 he, windows-1256 ar, x-windows-874 th, \
            KOI8-R ru, IBM866 ru""";

    /** Nothing if no encoding fits, or if the files are UTF-8 in large part, so that any would spoil some words. */
    public static Optional<EncodingGuess> of(List<StoredFile> files) {
        Set<String> words = new LinkedHashSet<>();
        for (StoredFile file : files) {
            try (BufferedReader text = new BufferedReader(new InputStreamReader(file.open(), ISO_8859_1))) {
                text.mark(2);
                boolean isFirstZero = text.read() == 0;
                if (isFirstZero != (text.read() == 0)) {
                    return Optional.of(new EncodingGuess(isFirstZero ? UTF_16BE : UTF_16LE, "", 1));
                }
                text.reset();
                text.lines()
                        .flatMap(WORD_BREAK::splitAsStream)
                        .filter(word -> word.chars().anyMatch(letter -> letter > 0x7F))
                        .takeWhile(word -> words.size() < MOST_WORDS)
                        .forEach(words::add);
            } catch (IOException failure) {
                throw file.cannotRead(failure);
            }
        }
        long inUtf8 = words.stream()
                .filter(word -> new String(word.getBytes(ISO_8859_1), UTF_8).indexOf('\uFFFD') < 0)
                .count();
        return 3 * inUtf8 >= words.size()
                ? Optional.empty()
                : best(String.join(" ", words).getBytes(ISO_8859_1));
    }

    private static Optional<EncodingGuess> best(byte[] words) {
        CharsetMatch[] detected = new CharsetDetector().setText(words).detectAll();
        Comparator<EncodingGuess> likelier =
                Comparator.comparingDouble(guess -> guess.fit + guess.confidence(detected) / 1000.0);
        return Stream.of(CANDIDATES.split(", "))
                .map(candidate -> under(List.of(candidate.split(" ", -1)), words))
                .filter(guess -> guess.fit >= LEAST_FIT)
                .reduce((best, other) -> likelier.compare(other, best) > 0 ? other : best);
    }

    private static EncodingGuess under(List<String> candidate, byte[] bytes) {
        Charset charset = Charset.forName(candidate.get(0));
        String words = new String(bytes, charset);
        double fit = candidate.stream()
                .skip(1)
                .mapToDouble(languages -> fit(" " + words + " ", alphabetOf(languages)))
                .max()
                .orElseThrow();
        return new EncodingGuess(charset, words, words.contains("\uFFFD") ? 0 : fit);
    }

    private static UnicodeSet alphabetOf(String languages) {
        UnicodeSet letters = new UnicodeSet();
        for (String language : languages.split("\\+", -1)) {
            letters.addAll(LocaleData.getExemplarSet(new ULocale(language), UnicodeSet.ADD_CASE_MAPPINGS));
        }
        // The Windows encoding has Romanian's commas as cedillas.
        return languages.equals("ro") ? letters.addAll("\u015E\u015F\u0162\u0163") : letters;
    }

    private static double fit(String text, UnicodeSet alphabet) {
        boolean isLatin = alphabet.contains('a');
        return IntStream.range(1, text.length() - 1)
                .filter(at -> text.charAt(at) > 0x7F)
                .map(at ->
                        belongs(text.charAt(at - 1), text.charAt(at), text.charAt(at + 1), alphabet, isLatin) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Accents are sprinkled among plain letters, and other scripts keep apart from them. */
    private static boolean belongs(char before, char letter, char after, UnicodeSet alphabet, boolean isLatin) {
        if (!alphabet.contains(letter)) {
            boolean isInWord = Character.isLowerCase(after) && (Character.isLetter(before) || before > 0x7F);
            return MARKS.contains(letter) || (SIGNS.contains(letter) && !isInWord && (before < 0x80 || after < 0x80));
        }
        // Portuguese has this only before an e, and Hungarian has another letter in its place.
        if (letter == '\u00F5' && alphabet.contains('\u00E3') && after != 'e') {
            return false;
        }
        if (Character.isLowerCase(before) && Character.isUpperCase(letter)) {
            return false;
        }
        return isLatin ? before < 0x80 || after < 0x80 : !isPlainSmall(before) && !isPlainSmall(after);
    }

    private static boolean isPlainSmall(char letter) {
        return letter >= 'a' && letter <= 'z';
    }

    /** From 0 to 100, and 0 for the Latin alphabet, where ICU is often wrong about a few words. */
    private int confidence(CharsetMatch[] detected) {
        return Stream.of(detected)
                .filter(match -> words.chars().anyMatch(letter -> letter > 0x36F && Character.isLetter(letter)))
                .filter(match -> Charset.isSupported(match.getName()))
                .filter(match -> new String(words.getBytes(charset), Charset.forName(match.getName())).equals(words))
                .mapToInt(CharsetMatch::getConfidence)
                .max()
                .orElse(0);
    }

    /** A few words for the user to check. */
    public String example() {
        return String.join(" ", Stream.of(words.split(" ", -1)).limit(3).toList());
    }
}
