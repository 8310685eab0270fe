package dev.tributary.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a journal's lines, and spells them. Each is a checksum and some facts, which are true together or not at all. A
 * last line without its end was cut off by a kill, and does not count.
 */
final class JournalLines implements Closeable {
    static final String FORMAT = "1";

    private static final String BETWEEN_FACTS = "|";
    private static final String BETWEEN_WORDS = "\t";
    private static final String SPECIAL = "\\|\t\n";
    private static final String ESCAPED = "\\btn";
    private static final int CHECKSUM_DIGITS = 8;

    private final InputStream bytes;
    private final String shown;
    private long position;

    JournalLines(Path file, String shown, long from) throws IOException {
        this.shown = shown;
        bytes = new BufferedInputStream(Files.newInputStream(file));
        bytes.skipNBytes(from);
        position = from;
    }

    static byte[] spell(List<Fact> facts) {
        StringBuilder line = new StringBuilder();
        for (Fact fact : facts) {
            String before = BETWEEN_FACTS;
            for (String word : fact.words()) {
                escape(word, line.append(before));
                before = BETWEEN_WORDS;
            }
        }
        return (checksum(line.toString()) + line + "\n").getBytes(UTF_8);
    }

    static String checksum(String text) {
        CRC32C sum = new CRC32C();
        sum.update(text.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    private static void escape(String word, StringBuilder line) {
        for (int at = 0; at < word.length(); at++) {
            int special = SPECIAL.indexOf(word.charAt(at));
            if (special < 0) {
                line.append(word.charAt(at));
            } else {
                line.append('\\').append(ESCAPED.charAt(special));
            }
        }
    }

    private static String unescape(String word) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < word.length(); at++) {
            plain.append(
                    word.charAt(at) == '\\' ? SPECIAL.charAt(ESCAPED.indexOf(word.charAt(++at))) : word.charAt(at));
        }
        return plain.toString();
    }

    /** Where the last whole line that has been read ends. */
    long position() {
        return position;
    }

    /** Null at the end. */
    @Nullable
    List<Fact> next() throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (int unit = bytes.read(); unit != '\n'; unit = bytes.read()) {
            if (unit < 0) {
                return null;
            }
            whole.write(unit);
        }
        String line = whole.toString(UTF_8);
        if (line.length() <= CHECKSUM_DIGITS || !line.startsWith(checksum(line.substring(CHECKSUM_DIGITS)))) {
            throw RunFailure.other(shown + ", the journal of an unfinished run, is damaged at byte " + position
                    + ", and is left as it is. Restore it; or look how far that run came, and delete it.");
        }
        List<Fact> facts = new ArrayList<>();
        for (String written : line.substring(CHECKSUM_DIGITS + 1).split("\\" + BETWEEN_FACTS, -1)) {
            List<String> words = Arrays.stream(written.split(BETWEEN_WORDS, -1))
                    .map(JournalLines::unescape)
                    .toList();
            if (position == 0 && facts.isEmpty() && !words.get(1).equals(FORMAT)) {
                throw RunFailure.other(shown + ", the journal of an unfinished run, has format " + words.get(1)
                        + " from a newer version, and is left as it is. Finish the run with that version.");
            }
            facts.add(Fact.from(words));
        }
        position += whole.size() + 1;
        return facts;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
