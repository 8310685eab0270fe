package dev.tributary.tools.report;

import dev.tributary.diagnostic.Wording;
import org.jspecify.annotations.Nullable;

/** Figures as the page writes them, and the room that text needs. */
final class Text {
    private Text() {}

    static String number(@Nullable Long number) {
        return number == null ? "" : Wording.number(number);
    }

    static String moment(String instant) {
        return instant.replace('T', ' ').replace("Z", " UTC");
    }

    static String time(double millis) {
        long whole = Math.round(millis);
        if (whole < 1000) {
            return (whole == 0 ? "<1" : whole) + " ms";
        }
        long seconds = Math.round(millis / 1000);
        if (seconds < 60) {
            return tenths(millis / 1000) + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    /** Empty for none. */
    static String bytes(long bytes) {
        if (bytes < 1 << 20) {
            return bytes == 0 ? "" : Math.max(1, bytes >> 10) + " KB";
        }
        return bytes < 1 << 30 ? (bytes >> 20) + " MB" : tenths(bytes / (double) (1 << 30)) + " GB";
    }

    /** In pixels, and on the wide side: the font is the reader's, and is not known. */
    static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at++) {
            width += width(text.charAt(at));
        }
        return width;
    }

    static String cut(String text, int room) {
        if (width(text) <= room) {
            return text;
        }
        int end = 0;
        for (int used = width('W'); used + width(text.charAt(end)) <= room; end++) {
            used += width(text.charAt(end));
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
    }

    private static int width(char letter) {
        if (letter >= 0x2E80 || "mwMW@".indexOf(letter) >= 0) {
            return 14;
        }
        return " -.,:()fijlrtI".indexOf(letter) >= 0 ? 6 : Character.isUpperCase(letter) ? 11 : 9;
    }

    private static String tenths(double value) {
        long tenths = Math.round(value * 10);
        return tenths / 10 + "." + tenths % 10;
    }
}
