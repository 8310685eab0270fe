package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.Locale;

/** A delimiter as it is written, where {@code \t}, {@code \r} and {@code \n} stand for those characters. */
public record Separator(String text) {
    public static Separator parse(String written) {
        if (written.isEmpty()) {
            throw new Mistake("a delimiter cannot be empty. Write its characters, with \\t for a tab.");
        }
        String text = switch (written.toLowerCase(Locale.ROOT)) {
            case "tab" -> "\t";
            case "comma" -> ",";
            case "semicolon" -> ";";
            case "pipe" -> "|";
            case "space" -> " ";
            case "lf" -> "\n";
            case "cr" -> "\r";
            case "crlf" -> "\r\n";
            default -> written;
        };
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
