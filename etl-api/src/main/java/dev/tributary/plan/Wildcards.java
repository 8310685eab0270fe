package dev.tributary.plan;

import dev.tributary.spec.Expanded;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The syntax of a {@link Glob}. {@code *} and {@code ?} match within a name, and {@code **} any depth of folders.
 * Brackets and braces are ordinary characters, as they are in people's file names. A wildcard does not match hidden
 * files, or the lock files that Office keeps beside an open document.
 */
record Wildcards(Expanded pattern) {
    /** One name of the pattern, which ends at a separator unless it is the last. */
    record Level(int end, boolean isLast, boolean anyDepth, Predicate<String> names) {}

    /** Where the first name with a wildcard begins, from the name at {@code from} on; the length if there is none. */
    int startOfWildName(int from) {
        int start = from;
        for (int at = from; at < pattern.text().length(); at++) {
            if (isWildcard(at)) {
                return start;
            }
            start = isSeparator(at) ? at + 1 : start;
        }
        return pattern.text().length();
    }

    Level levelAt(int start) {
        int end = start;
        while (end < pattern.text().length() && !isSeparator(end)) {
            end++;
        }
        boolean isLast = end == pattern.text().length();
        boolean anyDepth = !isLast && pattern.text().substring(start, end).equals("**");
        return new Level(end, isLast, anyDepth, names(start, end));
    }

    /** Whether a file is below {@code folder}, and its names there fit the pattern from {@code start} on. */
    Predicate<Path> below(Path folder, int start) {
        List<Level> levels = new ArrayList<>();
        for (int at = start; at < pattern.text().length(); ) {
            Level level = levelAt(at);
            if (!List.of("", ".").contains(pattern.text().substring(at, level.end))) {
                levels.add(level);
            }
            at = level.end + 1;
        }
        return file -> file.startsWith(folder) && fits(levels, file, folder.getNameCount());
    }

    private static boolean fits(List<Level> levels, Path file, int from) {
        if (levels.isEmpty() || from == file.getNameCount()) {
            return levels.isEmpty() && from == file.getNameCount();
        }
        Level level = levels.get(0);
        List<Level> rest = levels.subList(1, levels.size());
        return (level.anyDepth && fits(rest, file, from))
                || (level.names.test(file.getName(from).toString())
                        && fits(level.anyDepth ? levels : rest, file, from + 1));
    }

    Predicate<String> names(int start, int end) {
        StringBuilder expression = new StringBuilder(start < end && isWildcard(start) ? "(?!\\.|~\\$)" : "");
        for (int at = start; at < end; at = pattern.text().offsetByCodePoints(at, 1)) {
            int letter = pattern.text().codePointAt(at);
            expression.append(
                    isWildcard(at) ? (letter == '*' ? ".*" : ".") : Pattern.quote(Character.toString(letter)));
        }
        // As on Windows, so that ORDERS.CSV is not left behind on one system and loaded on another.
        return Pattern.compile(expression.toString(), Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .asMatchPredicate();
    }

    private boolean isWildcard(int at) {
        char letter = pattern.text().charAt(at);
        return (letter == '*' || letter == '?') && !pattern.literal().get(at);
    }

    private boolean isSeparator(int at) {
        return pattern.text().charAt(at) == '/' || pattern.text().charAt(at) == File.separatorChar;
    }
}
