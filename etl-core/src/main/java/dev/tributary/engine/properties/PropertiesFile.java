package dev.tributary.engine.properties;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.problem.Problems;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads lines of name=value. {@link java.util.Properties} would drop the backslashes of a Windows path, take the last of
 * two values, and keep no line numbers. No message quotes a line, since it may be a secret.
 */
public final class PropertiesFile {
    private static final int LARGEST = 1 << 20;
    private static final Pattern SETTING = Pattern.compile("(?s)([\\p{L}_][\\p{L}\\p{N}_.-]*)\\h*[=:]\\h*(.*)");
    /** Files that were joined have a byte order mark further down. */
    private static final Pattern MARGINS = Pattern.compile("^[\\h\\f\\uFEFF]+|(?<![\\h\\x1A])[\\h\\x1A]+$");

    private PropertiesFile() {}

    /** In the order of the file, without the lines that are wrong, which are reported. */
    public static Map<String, EnvProperty> read(Path file, String shown, Problems problems) {
        Map<String, EnvProperty> values = new LinkedHashMap<>();
        List<String> lines = linesOf(file, shown, problems);
        for (int at = 0; at < lines.size(); at++) {
            Position position = new Position(shown, at + 1L, 1);
            String line = stripped(lines.get(at));
            if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) {
                continue;
            }
            int indent = indentOf(lines.get(at));
            while (at + 1 < lines.size() && indentOf(lines.get(at + 1)) > indent && goesOn(line)) {
                line = line.substring(0, line.length() - 1) + stripped(lines.get(++at));
            }
            try {
                add(line, position, values);
            } catch (Mistake mistake) {
                problems.error(position, String.valueOf(mistake.getMessage()));
            }
        }
        return values;
    }

    private static String stripped(String line) {
        return MARGINS.matcher(line).replaceAll("");
    }

    /** A blank line has none. */
    private static int indentOf(String line) {
        return line.isBlank() ? 0 : line.length() - line.stripLeading().length();
    }

    /** A folder's name may end in a backslash too, which is why the rest of a value must be indented. */
    private static boolean goesOn(String line) {
        return PropertyValue.mayGoOn(line.replaceFirst("^[^=:]*[=:]\\h*", ""));
    }

    private static void add(String line, Position position, Map<String, EnvProperty> values) {
        if (line.indexOf('\uFFFD') >= 0) {
            throw new Mistake("this line has bytes that are not UTF-8, as in a file saved as ANSI or Windows-1252."
                    + " Save the file as UTF-8.");
        }
        Matcher setting = SETTING.matcher(line);
        if (!setting.matches()) {
            throw new Mistake("this line is not name=value, with a name of letters, digits, _ . and -."
                    + " Correct it, or begin it with # to make it a comment.");
        }
        EnvProperty property = new EnvProperty(PropertyValue.of(setting.group(2)), position);
        EnvProperty earlier = values.putIfAbsent(setting.group(1), property);
        if (earlier != null && !earlier.value().equals(property.value())) {
            throw new Mistake("\"" + setting.group(1) + "\" is set twice, and has another value on line "
                    + earlier.position().line() + ". Remove one.");
        }
    }

    private static List<String> linesOf(Path file, String shown, Problems problems) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            String text = new String(bytes, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8);
            if (bytes.length > LARGEST) {
                problems.error(Position.of(shown), "this file is larger than the limit of 1 MB. Keep data elsewhere.");
            } else if (text.indexOf('\0') >= 0) {
                problems.error(
                        Position.of(shown),
                        "this file is UTF-16 without a byte order mark, or partly UTF-16, as after >> in PowerShell."
                                + " Save it as UTF-8.");
            } else {
                return text.lines().toList();
            }
        } catch (IOException failure) {
            problems.error(
                    Position.of(shown), RunFailure.cannot("read it", failure).reason());
        }
        return List.of();
    }
}
