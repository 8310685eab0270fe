package dev.tributary.tools.test.rows;

import java.util.List;

/** The text of an element, without the indentation and the blank lines that the XML round it calls for. */
public final class TextBlock {
    private TextBlock() {}

    public static List<String> linesOf(String text) {
        List<String> lines = text.replaceFirst("\\n\\s*+\\z", "")
                .lines()
                .dropWhile(String::isBlank)
                .toList();
        int indent = lines.stream()
                .filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .min()
                .orElse(0);
        return lines.stream()
                .map(line -> line.substring(Math.min(indent, line.length())))
                .toList();
    }

    /** Whether the words are in the text, however either is wrapped. */
    public static boolean holds(String text, String words) {
        return text.replaceAll("\\s+", " ").contains(words.strip().replaceAll("\\s+", " "));
    }
}
