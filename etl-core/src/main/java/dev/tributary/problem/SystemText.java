package dev.tributary.problem;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import java.io.File;
import java.nio.charset.Charset;

/**
 * Java takes the encoding of arguments and of the environment from the locale, and cron or a container gives it ASCII.
 * It then replaces every other character without a word.
 */
public final class SystemText {
    private static final String ADVICE = " Run under a UTF-8 locale, such as LC_ALL=C.UTF-8.";

    private SystemText() {}

    /** Returns text from the command line or the environment, unless some of it was lost on the way in. */
    public static String received(String text, String what) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw new Mistake(what + " has characters that are not in this system's encoding." + ADVICE);
        }
        return text;
    }

    /** Returns text for another program, unless some of it would be lost on the way out. */
    public static String toSend(String text, String what) {
        // Windows takes UTF-16. Elsewhere Java 17 uses the default charset, and later releases that of the locale.
        Charset charset = Runtime.version().feature() < 18
                ? Charset.defaultCharset()
                : Charset.forName(System.getProperty("sun.jnu.encoding"));
        if (File.separatorChar == '/' && !charset.newEncoder().canEncode(text)) {
            throw RunFailure.other(what + " has characters that are not in this system's encoding." + ADVICE);
        }
        return text;
    }
}
