package dev.tributary.expression.syntax;

import dev.tributary.diagnostic.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts an expression into tokens. */
final class Lexer {
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX]\\p{XDigit}+[uUlL]{0,2}|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?(?:[fF]|[uUlL]{0,2})");
    private static final List<String> PAIRS = List.of("&&", "||", "==", "!=", "<=", ">=", "<>");
    private static final String SINGLES = "+-*/%<>&|^~!?:(),.=";
    private static final String ESCAPES = "abfnrtv\"\\";
    private static final String ESCAPED = "\007\b\f\n\r\t\013\"\\";
    private static final int LONGEST_NUMBER = 400;

    private final String source;
    private int start;
    private int at;

    /** A word, a value or a symbol. {@code text} is without its quotes, brackets and escapes. */
    record Token(Kind kind, String text, SourceSpan at) {
        enum Kind {
            WORD,
            BRACKETED,
            VARIABLE,
            NUMBER,
            TEXT,
            SYMBOL,
            END
        }

        /** Whether it is that symbol, or that keyword in any letter case. */
        boolean is(String expected) {
            return (kind == Kind.SYMBOL || kind == Kind.WORD) && text.equalsIgnoreCase(expected);
        }
    }

    private Lexer(String source) {
        this.source = source;
    }

    /** The last is the end. */
    static List<Token> tokens(String source) {
        int expansion = source.indexOf("${");
        if (expansion >= 0) {
            int end = Math.max(expansion + 2, source.indexOf('}', expansion) + 1);
            throw new SourceSpan(source, expansion, end).mistake(Parser.NO_EXPANSION);
        }
        Lexer lexer = new Lexer(source);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.get(tokens.size() - 1).kind() != Token.Kind.END);
        return tokens;
    }

    private Token next() {
        while (at < source.length() && (Character.isWhitespace(peek()) || Character.isSpaceChar(peek()))) {
            at++;
        }
        start = at;
        if (at == source.length()) {
            return token(Token.Kind.END, "");
        }
        if (Character.isLetter(peek()) || peek() == '_') {
            return token(Token.Kind.WORD, word("_@$#"));
        }
        return switch (peek()) {
            case '"' -> token(Token.Kind.TEXT, escapedText());
            case '\'' -> token(Token.Kind.TEXT, enclosed("'"));
            case '[' -> token(Token.Kind.BRACKETED, enclosed("]"));
            case '@' -> token(Token.Kind.VARIABLE, variable());
            default -> numberOrSymbol();
        };
    }

    private Token numberOrSymbol() {
        Matcher number = NUMBER.matcher(source).region(at, source.length());
        if (number.lookingAt()) {
            at = number.end();
            if (!word("_").isEmpty() || at - start > LONGEST_NUMBER) {
                throw here().mistake("that is not a number. If it is a column, put it in [brackets].");
            }
            return token(Token.Kind.NUMBER, number.group());
        }
        // As two signs, "price -- + tax" would quietly add what was meant to be left out.
        if (source.startsWith("-- ", at) || source.startsWith("--+", at)) {
            at += 2;
            throw here().mistake("an expression has no comments. Remove it, or write it as <!-- an XML comment -->.");
        }
        for (String pair : PAIRS) {
            if (source.startsWith(pair, at)) {
                at += 2;
                return token(Token.Kind.SYMBOL, pair);
            }
        }
        int symbol = peek();
        at += Character.charCount(symbol);
        if (symbol == '#') {
            word("");
            throw here().mistake("a column has no lineage id here. Write its name.");
        }
        if (SINGLES.indexOf(symbol) < 0) {
            throw here().mistake("that character means nothing here. Put text in straight quotes, ' or \","
                    + " and an odd name in [brackets].");
        }
        return token(Token.Kind.SYMBOL, Character.toString(symbol));
    }

    /** The name without its SSIS namespace, since a package has only one. */
    private String variable() {
        at++;
        String name = peek() == '[' ? enclosed("]") : word("_.$");
        if (source.startsWith("::", at)) {
            at += 2;
            name = word("_.");
        }
        if (name.isEmpty()) {
            throw here().mistake("a name must follow. Write it like @name or @[my-name].");
        }
        return name.contains("::") ? name.substring(name.lastIndexOf("::") + 2) : name;
    }

    private String word(String symbols) {
        int from = at;
        while (Character.isLetterOrDigit(peek()) || isMark(peek()) || symbols.indexOf(peek()) >= 0) {
            at += Character.charCount(peek());
        }
        return source.substring(from, at);
    }

    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /** Up to the closing mark, which stands for itself where it is doubled. */
    private String enclosed(String mark) {
        int from = at + 1;
        int close = source.indexOf(mark, from);
        while (close >= 0 && source.startsWith(mark, close + 1)) {
            close = source.indexOf(mark, close + 2);
        }
        if (close < 0) {
            throw unclosed(mark);
        }
        at = close + 1;
        return source.substring(from, close).replace(mark + mark, mark);
    }

    private String escapedText() {
        StringBuilder text = new StringBuilder();
        for (at++; peek() != '"'; at++) {
            if (at >= source.length()) {
                throw unclosed("\"");
            }
            text.append(peek() == '\\' ? escape() : source.charAt(at));
        }
        at++;
        if (text.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw here().mistake("an escape in it is not a character. Correct its digits.");
        }
        return text.toString();
    }

    private char escape() {
        at++;
        int known = ESCAPES.indexOf(peek());
        if (known >= 0) {
            return ESCAPED.charAt(known);
        }
        String rest = source.substring(at, Math.min(at + 5, source.length()));
        if (!rest.matches("x\\p{XDigit}{4}")) {
            throw new SourceSpan(source, at - 1, Math.min(at + 1, source.length()))
                    .mistake("there is no such escape. Double the backslash, or use 'single quotes', which have none.");
        }
        at += 4;
        return (char) Integer.parseInt(rest.substring(1), 16);
    }

    private Mistake unclosed(String mark) {
        at = source.length();
        return here().mistake("this is never closed. Add the " + mark + ".");
    }

    private int peek() {
        return at < source.length() ? source.codePointAt(at) : -1;
    }

    private SourceSpan here() {
        return new SourceSpan(source, start, at);
    }

    private Token token(Token.Kind kind, String text) {
        return new Token(kind, text, here());
    }
}
