package dev.tributary.testing.tds;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.apache.shardingsphere.sql.parser.autogen.SQLServerStatementLexer;
import org.apache.shardingsphere.sql.parser.autogen.SQLServerStatementParser;

/**
 * Holds statements to Apache ShardingSphere's T-SQL grammar, since H2 takes much that SQL Server would not. That grammar
 * reads one statement at a time, and has no IF, no DOUBLE PRECISION, no database in a procedure's name, and only
 * plain names in brackets.
 */
final class Grammar {
    /** It lacks these too. The stand-in knows each in a few exact forms. */
    private static final Set<String> LACKING = Set.of("SET", "USE", "RAISERROR", "THROW", "WAITFOR");

    private static final Pattern BRACKETED = Pattern.compile("\\[(?:[^]]++|]])++]");
    private static final Set<String> PARSED = ConcurrentHashMap.newKeySet();

    private Grammar() {}

    static void check(List<Statement> statements) {
        for (Statement statement : statements) {
            String sql = statement.tokens().stream()
                    .map(token ->
                            token.isName() ? BRACKETED.matcher(token.text()).replaceAll("[x]") : token.text())
                    .collect(joining(" "))
                    .replace("DOUBLE PRECISION", "FLOAT")
                    .replace("EXEC [x].sys.", "EXEC sys.");
            if (statement.verb().equals("IF")) {
                parse("SELECT 1 WHERE " + sql);
            } else if (statement.body().isEmpty() && !LACKING.contains(statement.verb())) {
                parse(statement.verb().startsWith("SP_") ? "EXEC " + sql : sql);
            }
            check(statement.body());
            check(statement.otherwise());
        }
    }

    private static void parse(String sql) {
        if (PARSED.contains(sql)) {
            return;
        }
        SQLServerStatementLexer lexer = new SQLServerStatementLexer(CharStreams.fromString(sql));
        SQLServerStatementParser parser = new SQLServerStatementParser(new CommonTokenStream(lexer));
        for (Recognizer<?, ?> recognizer : List.<Recognizer<?, ?>>of(lexer, parser)) {
            recognizer.removeErrorListeners();
            recognizer.addErrorListener(new BaseErrorListener() {
                @Override
                public void syntaxError(
                        Recognizer<?, ?> by,
                        Object near,
                        int line,
                        int column,
                        String why,
                        RecognitionException cause) {
                    throw new NotUnderstood(sql + ", which the grammar refuses: " + why);
                }
            });
        }
        if (sql.regionMatches(true, 0, "EXEC", 0, 4)) {
            parser.exec();
        } else {
            parser.execute();
        }
        if (parser.getCurrentToken().getType() != Recognizer.EOF) {
            throw new NotUnderstood(sql + ", which the grammar does not read to its end");
        }
        PARSED.add(sql);
    }
}
