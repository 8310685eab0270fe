package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises a database's export by its backslashes, in a source that does not say what they are. */
final class Backslashes {
    static final String ADVICE =
            "this looks like an escape in a database's export. Set escape=\"mysql\" or escape=\"postgresql\" for what wrote it, or escape=\"none\" if backslashes are ordinary text in this file. If it has only \\N for NULL, set null=\"\\N\".";

    /** Text with backslashes of its own, which an export would have doubled. */
    private static final Pattern OWN_BACKSLASHES = Pattern.compile("""
            (?<![\\w\\\\]) (?: [C-Zcd]: | \\\\\\\\[\\w.-]+ | %\\w+% ) \\\\\\w        # a drive, a share or a variable
            | (?<![^\\t\\r\\n,;|"]) \\.\\.? \\\\\\w                                # a relative path
            | [{,]\\ ?"+\\w+"+:\\ ?"+ [^"\\\\\\t\\r\\n]*+ \\\\[nrt"]                 # an escape in JSON
            | \\w"" [^\\\\\\t\\r\\n]{0,80} \\\\ (?=[^\\t\\r\\n]{0,200}"")            # among doubled quotes, as in CSV
            """, Pattern.COMMENTS);

    private static final int LONGEST_NAME = 260;

    /** A file in a folder, or an account in a domain. An export may have such a field by chance, so it is no sign at all. */
    private static final Pattern NAME = Pattern.compile(
            "\"?(?:[\\w-]++(?:\\\\[\\w-]++)++\\.[a-z]\\w{1,3}|[A-Z][A-Z\\d-]{2,14}\\\\[a-z][a-z\\d._]{2,})\"?");

    private final CsvDialect dialect;
    private final int width;
    private final boolean nullIsDeclared;

    /** Exports have tabs or no header, mostly. In another file a single kind of sign is too little. */
    private final boolean isLikely;

    /** What one backslash tells. */
    private enum Sign {
        NOTHING,
        NULL_MARK,
        ESCAPE,
        PLAIN
    }

    /** The offsets of the first mark for NULL and of the first other escape, or -1; and whether any is no escape. */
    private record Signs(int nullMark, int escape, boolean isPlain) {}

    /** A row has {@code width} fields. */
    Backslashes(CsvDialect dialect, int width, CsvSource source) {
        this.dialect = dialect;
        this.width = width;
        nullIsDeclared = "\\N".equals(source.file().nullText());
        isLikely = dialect.hasTabs() || !source.header();
    }

    /** Whether some text has a backslash that no export would have. */
    boolean arePlainIn(Block block, int from) {
        return signsIn(block, from, block.length()).isPlain;
    }

    /** The offset of the first escape, if the text as a whole looks like an export; or -1. */
    int findIn(Block block, int from, int to) {
        Signs signs = signsIn(block, from, to);
        if (signs.isPlain || (!isLikely && (signs.nullMark < 0 || signs.escape < 0))) {
            return -1;
        }
        return signs.escape >= 0 || nullIsDeclared ? signs.escape : signs.nullMark;
    }

    /** The same for each line by itself, so that the answer does not depend on which lines share a block. */
    int findInALine(Block block) {
        byte[] text = block.bytes();
        for (int at = next(text, 0, block.length()); at < block.length(); ) {
            int end = RowEnds.ANY_LINE_END.next(text, at, block.length());
            int found = findIn(block, startOfLine(text, at), end);
            if (found >= 0) {
                return found;
            }
            at = next(text, end, block.length());
        }
        return -1;
    }

    private Signs signsIn(Block block, int from, int to) {
        byte[] text = block.bytes();
        int nullMark = -1;
        int escape = -1;
        for (int at = next(text, from, to); at + 1 < to; at = next(text, at + 2, to)) {
            Sign sign = signAt(block, at, escape < 0);
            if (sign == Sign.PLAIN) {
                return new Signs(-1, -1, true);
            }
            nullMark = sign == Sign.NULL_MARK && nullMark < 0 ? at : nullMark;
            escape = sign == Sign.ESCAPE && escape < 0 ? at : escape;
        }
        return new Signs(
                nullMark,
                escape,
                escape >= 0
                        && nullMark < 0
                        && OWN_BACKSLASHES
                                .matcher(new String(text, from, to - from, ISO_8859_1))
                                .find());
    }

    private Sign signAt(Block block, int at, boolean seeksEscape) {
        byte[] text = block.bytes();
        byte letter = text[at + 1];
        boolean endsField = at + 2 == block.length() || partsFields(text[at + 2]);
        if (letter == 'N') {
            return endsField && (at == 0 || partsFields(text[at - 1])) ? Sign.NULL_MARK : Sign.PLAIN;
        }
        // Either may just follow a value that ends with a backslash.
        if (partsFields(letter)) {
            return seeksEscape && breaksItsRow(block, at) ? Sign.ESCAPE : Sign.NOTHING;
        }
        if (letter == '"' || letter == dialect.quote().character()) {
            return endsField ? Sign.NOTHING : Sign.ESCAPE;
        }
        if (letter == '.') {
            return endsField ? Sign.NOTHING : Sign.PLAIN;
        }
        if (seeksEscape && "nrt".indexOf(letter) >= 0 && isInAName(block, at)) {
            return Sign.NOTHING;
        }
        // Exports escape the second lot too, but far less often than a folder's name begins with one.
        return "\\nrt".indexOf(letter) >= 0 ? Sign.ESCAPE : "0bfv".indexOf(letter) >= 0 ? Sign.NOTHING : Sign.PLAIN;
    }

    private boolean isInAName(Block block, int at) {
        byte[] text = block.bytes();
        int start = at;
        int end = at;
        while (start > 0 && !partsFields(text[start - 1])) {
            start--;
        }
        while (end < block.length() && !partsFields(text[end])) {
            end++;
        }
        return end - start <= LONGEST_NAME
                && NAME.matcher(new String(text, start, end - start, ISO_8859_1))
                        .matches();
    }

    /** Whether rows have the wrong number of fields unless this backslash escapes the delimiter or line end after it. */
    private boolean breaksItsRow(Block block, int at) {
        int ending = RowEnds.ANY_LINE_END.lengthAt(block.bytes(), at + 1, block.length());
        int fields = fieldsOfLine(block, startOfLine(block.bytes(), at));
        int next = at + 1 + ending;
        return ending == 0
                ? fields > width
                : fields < width || (next < block.length() && (width == 1 || fieldsOfLine(block, next) < width));
    }

    private int fieldsOfLine(Block block, int start) {
        byte delimiter = dialect.delimiter().utf8()[0];
        return 1
                + (int) IntStream.range(start, RowEnds.ANY_LINE_END.find(block, start))
                        .filter(at -> block.bytes()[at] == delimiter)
                        .count();
    }

    private boolean partsFields(byte value) {
        return value == '\t'
                || value == '\n'
                || value == '\r'
                || dialect.delimiter().text().indexOf(value) >= 0;
    }

    private static int startOfLine(byte[] text, int at) {
        int start = at;
        while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') {
            start--;
        }
        return start;
    }

    private static int next(byte[] text, int from, int to) {
        return Block.find(text, from, to, '\\');
    }
}
