package dev.tributary.testing.tds;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in some T-SQL. */
final class Tokens {
    private static final Token END = new Token("", List.of());
    private static final String PART = "(?:\\[(?:[^]]++|]])++]|\"(?:[^\"]++|\"\")++\"|[\\p{L}_#@][\\p{L}\\d_#@$]*+)";
    private static final Pattern PARTS = Pattern.compile(PART + "|(?<=\\.)(?=\\.)");
    private static final Pattern TOKEN = Pattern.compile("(?si)(?<gap>\\s++|--[^\\n]*+|/\\*.*?\\*/)|N?'(?:[^']++|'')*+'"
            + "|(?<name>" + PART + "(?:\\.{1,2}" + PART + ")*+)"
            + "|0x\\p{XDigit}*+|\\d++(?:\\.\\d*+)?(?:e[-+]?\\d++)?|<>|[!<>]=|[-+*/%&(),;=<>.]");

    private final List<Token> all;
    private int at;

    Tokens(List<Token> all) {
        this.all = all;
    }

    static Tokens of(String sql) {
        List<Token> tokens = new ArrayList<>();
        Matcher token = TOKEN.matcher(sql);
        for (int from = 0; from < sql.length(); from = token.end()) {
            if (!token.region(from, sql.length()).lookingAt()) {
                throw new NotUnderstood(sql.substring(from));
            }
            if (token.group("gap") == null) {
                tokens.add(new Token(token.group(), token.group("name") == null ? List.of() : parts(token.group())));
            }
        }
        return new Tokens(tokens);
    }

    private static List<String> parts(String name) {
        return PARTS.matcher(name)
                .results()
                .map(part -> part.group().startsWith("[")
                        ? inner(part.group()).replace("]]", "]")
                        : part.group().startsWith("\"") ? inner(part.group()).replace("\"\"", "\"") : part.group())
                .toList();
    }

    private static String inner(String quoted) {
        return quoted.substring(1, quoted.length() - 1);
    }

    boolean isEmpty() {
        return at == all.size();
    }

    /** The token that many places on, or back. */
    Token peek(int ahead) {
        return at + ahead >= 0 && at + ahead < all.size() ? all.get(at + ahead) : END;
    }

    Token next() {
        if (isEmpty()) {
            throw new NotUnderstood("a statement that ends at " + peek(-1).text());
        }
        return all.get(at++);
    }

    /** Whether these words come next. */
    boolean at(String words) {
        String[] each = words.split(" ", -1);
        for (int ahead = 0; ahead < each.length; ahead++) {
            if (!peek(ahead).is(each[ahead])) {
                return false;
            }
        }
        return true;
    }

    /** Steps over the first of these phrases that comes next, if one does. */
    boolean take(String... phrases) {
        for (String words : phrases) {
            if (at(words)) {
                at += words.split(" ", -1).length;
                return true;
            }
        }
        return false;
    }

    void expect(String... phrases) {
        if (!take(phrases)) {
            throw new NotUnderstood(this + ", in place of " + phrases[0]);
        }
    }

    void expectEnd() {
        if (!isEmpty()) {
            throw new NotUnderstood(toString());
        }
    }

    /** Steps over brackets, and gives what is in them. */
    Tokens group() {
        expect("(");
        int from = at;
        while (!at(")")) {
            skip();
        }
        return new Tokens(all.subList(from, at++));
    }

    /** Steps over a token or a group, and gives its tokens. */
    List<Token> skip() {
        int from = at;
        if (at("(")) {
            group();
        } else {
            next();
        }
        return all.subList(from, at);
    }

    /** Takes what comes before the word, outside brackets, or else the rest. */
    Tokens before(String word) {
        int from = at;
        while (!isEmpty() && !at(word)) {
            skip();
        }
        return new Tokens(all.subList(from, at));
    }

    /** Takes the rest as a list with commas. */
    List<Tokens> split() {
        List<Tokens> items = new ArrayList<>();
        for (; !isEmpty(); take(",")) {
            items.add(before(","));
        }
        return items;
    }

    /** Whether the word is in the rest, outside brackets. */
    boolean has(String word) {
        Tokens rest = copy();
        rest.before(word);
        return !rest.isEmpty();
    }

    List<Token> rest() {
        return all.subList(at, all.size());
    }

    Tokens copy() {
        return new Tokens(rest());
    }

    @Override
    public String toString() {
        return rest().stream().map(Token::text).collect(joining(" "));
    }
}
