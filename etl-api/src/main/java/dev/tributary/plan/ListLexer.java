package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the lists in {@code by}, {@code on} and {@code columns}: items between commas, with odd names in [brackets]. */
public final class ListLexer {
    private static final List<String> SIDES = List.of("left", "right");

    private final String text;
    private int at;

    /** A name, perhaps after {@code left.} or {@code right.}. Only a bare {@code *} is a star. */
    public record Name(@Nullable String side, String name, boolean isStar) {
        /** The whole name, for where there are no sides. */
        public String written() {
            return side == null ? name : side + "." + name;
        }
    }

    private ListLexer(String text) {
        this.text = text;
    }

    /** Reads each item with {@code reader}, which must take all of it. */
    public static <T> List<T> items(String text, Function<ListLexer, T> reader) {
        ListLexer lexer = new ListLexer(text);
        List<T> items = new ArrayList<>();
        do {
            items.add(reader.apply(lexer));
        } while (lexer.symbol(','));
        if (lexer.at < text.length()) {
            throw new Mistake(Wording.quoted(text.substring(lexer.at)) + " is not expected here."
                    + " Put commas between items, and [brackets] round a name with spaces or symbols.");
        }
        return items;
    }

    /** A name as it must be written in a list. */
    public static String quote(String name) {
        boolean bare = !name.isEmpty()
                && !name.equals("*")
                && sideAt(name, 0) == null
                && name.chars().noneMatch(letter -> endsWord((char) letter));
        return bare ? name : "[" + name.replace("]", "]]") + "]";
    }

    public Name name() {
        skipSpace();
        String side = sideAt(text, at);
        at += side == null ? 0 : side.length() + 1;
        if (text.startsWith("[", at)) {
            return new Name(side, bracketed(), false);
        }
        String word = word();
        if (word.isEmpty()) {
            throw new Mistake("a name is missing "
                    + (at < text.length() ? "before " + Wording.quoted(text.substring(at)) : "at the end")
                    + ". Add it, or remove the spare comma.");
        }
        return new Name(side, word, word.equals("*"));
    }

    /** Takes the keyword if it comes next. */
    public boolean keyword(String keyword) {
        skipSpace();
        int start = at;
        if (word().equalsIgnoreCase(keyword)) {
            return true;
        }
        at = start;
        return false;
    }

    /** Takes the symbol if it comes next. */
    public boolean symbol(char symbol) {
        skipSpace();
        if (at == text.length() || text.charAt(at) != symbol) {
            return false;
        }
        at++;
        return true;
    }

    private static @Nullable String sideAt(String text, int at) {
        for (String side : SIDES) {
            if (text.regionMatches(true, at, side + ".", 0, side.length() + 1)) {
                return side;
            }
        }
        return null;
    }

    private String word() {
        int start = at;
        while (at < text.length() && !endsWord(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private String bracketed() {
        int close = text.indexOf(']', at);
        while (close >= 0 && text.startsWith("]]", close)) {
            close = text.indexOf(']', close + 2);
        }
        if (close < 0) {
            throw new Mistake("a [ is never closed. Add the ].");
        }
        String name = text.substring(at + 1, close).replace("]]", "]");
        at = close + 1;
        return name;
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private static boolean endsWord(char letter) {
        return Character.isWhitespace(letter) || letter == ',' || letter == '=' || letter == '[';
    }
}
