package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Locale;
import java.util.Map;

/** A delimiter as it is written, where {@code \t}, {@code \r} and {@code \n} stand for those characters. */
public record Separator(String text) {
    private static final Map<String, String> NAMED = Map.of(
            "tab",
            "\t",
            "comma",
            ",",
            "semicolon",
            ";",
            "pipe",
            "|",
            "space",
            " ",
            "lf",
            "\n",
            "cr",
            "\r",
            "crlf",
            "\r\n");

    public static Separator parse(String written) {
        if (written.isEmpty()) {
            throw new Mistake("a delimiter cannot be empty. Write its characters, with \\t for a tab.");
        }
        String text = NAMED.getOrDefault(written.toLowerCase(Locale.ROOT), written);
        return new Separator(text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n"));
    }

    public byte[] utf8() {
        return text.getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return Wording.quoted(text);
    }
}
