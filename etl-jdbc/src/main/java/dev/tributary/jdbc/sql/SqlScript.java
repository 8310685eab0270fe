package dev.tributary.jdbc.sql;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.JdbcDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into statements, and finds the {@code :name}s in them. */
public final class SqlScript {
    private static final Pattern EXPANSION = Pattern.compile("(?<!\\$)\\$\\{([^}\\s]*)");
    private static final Pattern SEMICOLON = Pattern.compile(";");
    private static final Pattern GO = Pattern.compile("(?im)^[ \\t]*+GO[ \\t;]*+$");
    private static final Pattern TRIGGER = Pattern.compile("(?i)\\s*CREATE\\s+(?:TEMP\\w*\\s+)?TRIGGER\\b");
    private static final Pattern END = Pattern.compile("(?i)\\s*END\\s*");
    /** Not a cast, a label, an array's slice or a JSON key, where the colon follows something closely. */
    private static final Pattern MARK = Pattern.compile("\\?|(?<![\\p{L}\\p{N}_:'\\])]):([\\p{L}_][\\p{L}\\p{N}_.-]*)");

    private final String text;
    private final String code;
    private final JdbcDialect dialect;
    private final Predicate<String> isName;
    private int counted;
    private int line = 1;

    /** {@code isName} tells whether {@code :due-date} is one name or a subtraction. */
    public SqlScript(String text, JdbcDialect dialect, Predicate<String> isName) {
        this.text = text;
        this.isName = isName;
        this.dialect = dialect;
        code = SqlLexer.codeOf(text, dialect);
        for (Matcher expansion = EXPANSION.matcher(text); expansion.find(); ) {
            if (code.charAt(expansion.start()) != ' ') {
                throw new Mistake("${" + expansion.group(1)
                        + "} is not filled in within SQL, where a value could change the statement. Write :"
                        + expansion.group(1) + ", without quotes, to pass it as a value.");
            }
        }
    }

    /** The only statement, such as a query. */
    public BoundSql single() {
        List<BoundSql> all = statements(true);
        if (all.size() != 1) {
            throw new Mistake("its SQL has " + Wording.count(all.size(), "statement") + ". Give it exactly one.");
        }
        return all.get(0);
    }

    /** Those that are more than comments. */
    public List<BoundSql> statements(boolean split) {
        counted = 0;
        line = 1;
        List<BoundSql> statements = new ArrayList<>();
        boolean oneAtATime = dialect.has(Feature.ONE_STATEMENT_PER_CALL);
        Matcher separator = (dialect.has(Feature.GO_SEPARATOR) ? GO : SEMICOLON).matcher(code);
        int from = 0;
        for (int last = 0; (split || oneAtATime) && separator.find(); last = separator.end()) {
            boolean inTrigger = oneAtATime
                    && TRIGGER.matcher(code).region(from, separator.start()).lookingAt()
                    && !END.matcher(code).region(last, separator.start()).matches();
            if (!inTrigger) {
                add(from, separator.start(), statements);
                from = separator.end();
            }
        }
        add(from, code.length(), statements);
        return statements;
    }

    private void add(int from, int to, List<BoundSql> statements) {
        String part = code.substring(from, to);
        if (part.isBlank()) {
            return;
        }
        int start = to - part.stripLeading().length();
        int end = from + part.stripTrailing().length();
        for (; counted < start; counted++) {
            char next = text.charAt(counted);
            line += next == '\n' || (next == '\r' && text.charAt(counted + 1) != '\n') ? 1 : 0;
        }
        StringBuilder prepared = new StringBuilder();
        List<String> names = new ArrayList<>();
        int copied = start;
        for (Matcher mark = MARK.matcher(code).region(start, end); mark.find(); ) {
            prepared.append(text, copied, mark.start()).append('?');
            copied = mark.start();
            if (mark.group(1) != null) {
                String name = longestName(mark.group(1));
                names.add(name);
                copied += 1 + name.length();
            } else if (!dialect.has(Feature.QUESTION_OPERATORS)) {
                throw new Mistake(
                        "its SQL has a ?, which nothing fills in. Write :name, with the name of a parameter or variable.");
            }
        }
        prepared.append(text, copied, end);
        statements.add(
                new BoundSql(dialect, text.substring(start, end), part.strip(), prepared.toString(), names, line));
    }

    private String longestName(String run) {
        String name = run;
        while (!isName.test(name)) {
            int cut = Math.max(name.lastIndexOf('-'), name.lastIndexOf('.'));
            if (cut < 0) {
                return run.split("-", 2)[0];
            }
            name = name.substring(0, cut);
        }
        return name;
    }
}
