package dev.tributary.testing.tds;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A statement of a batch, in which semicolons are optional.
 *
 * @param verb its first word, or the one after its common table expressions
 * @param tokens of an IF, only the condition
 * @param body what an IF, a block or a trigger runs
 */
record Statement(String verb, List<Token> tokens, List<Statement> body, List<Statement> otherwise) {
    private static final Set<String> CHANGES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");
    private static final Set<String> VERBS = Set.of(
            ("SELECT INSERT UPDATE DELETE CREATE ALTER DROP SET USE IF ELSE BEGIN END COMMIT ROLLBACK SAVE EXEC EXECUTE"
                            + " DECLARE RAISERROR THROW WAITFOR")
                    .split(" "));

    /** A mistake anywhere keeps the whole batch from running. */
    static List<Statement> parse(String batch) {
        Tokens tokens = Tokens.of(batch);
        List<Statement> statements = block(tokens);
        tokens.expectEnd();
        return statements;
    }

    boolean changesRows() {
        return CHANGES.contains(verb);
    }

    private static List<Statement> block(Tokens tokens) {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.isEmpty() && !tokens.at("END")) {
            if (!tokens.take(";")) {
                statements.add(next(tokens));
            }
        }
        return statements;
    }

    private static Statement next(Tokens tokens) {
        if (tokens.take("IF")) {
            List<Token> condition = simple(tokens, "IF").tokens;
            Statement then = next(tokens);
            tokens.take(";");
            return new Statement(
                    "IF", condition, List.of(then), tokens.take("ELSE") ? List.of(next(tokens)) : List.of());
        }
        if (!tokens.at("BEGIN TRAN") && !tokens.at("BEGIN TRANSACTION") && tokens.take("BEGIN")) {
            List<Statement> body = block(tokens);
            tokens.expect("END");
            return new Statement("BLOCK", List.of(), body, List.of());
        }
        if (tokens.at("CREATE TRIGGER")) {
            List<Token> head = tokens.before("AS").rest();
            tokens.expect("AS");
            return new Statement("CREATE", head, block(tokens), List.of());
        }
        return simple(tokens, tokens.peek(0).word());
    }

    private static Statement simple(Tokens tokens, String first) {
        String verb = first;
        List<Token> own = new ArrayList<>(tokens.skip());
        // The keyword that this statement may still have, although others begin with it.
        String awaited = awaitedBy(verb);
        int cases = 0;
        while (!tokens.isEmpty() && !tokens.at(";")) {
            String word = tokens.peek(0).word();
            if (word.equals("WITH") && !tokens.peek(1).is("(") && !verb.equals("ALTER")) {
                throw new NotUnderstood("WITH after a statement that has no semicolon: " + tokens);
            } else if (word.equals("CASE") || (cases > 0 && word.equals("END"))) {
                cases += word.equals("CASE") ? 1 : -1;
            } else if (word.equals(awaited) || word.equals("VALUES")) {
                awaited = "";
            } else if (verb.equals("WITH") && VERBS.contains(word)) {
                verb = word;
                awaited = awaitedBy(verb);
            } else if (cases == 0 && VERBS.contains(word) && !goesOn(tokens) && !verb.equals("MERGE")) {
                break;
            }
            own.addAll(tokens.skip());
        }
        checkSubqueries(new Tokens(own));
        if (verb.equals("MERGE") && !tokens.at(";")) {
            throw SqlError.syntax(10_713, "MERGE");
        }
        return new Statement(verb, own, List.of(), List.of());
    }

    private static String awaitedBy(String verb) {
        return switch (verb) {
            case "INSERT" -> "SELECT";
            case "UPDATE", "ALTER" -> "SET";
            default -> "";
        };
    }

    private static boolean goesOn(Tokens tokens) {
        return Set.of("UNION", "ALL", "EXCEPT", "INTERSECT")
                        .contains(tokens.peek(-1).word())
                || tokens.at("ALTER COLUMN")
                || (tokens.peek(-1).is("TABLE") && tokens.at("IF EXISTS"));
    }

    /** A lookup tries a user's query as a subquery, which SQL Server refuses in these cases. */
    private static void checkSubqueries(Tokens tokens) {
        while (!tokens.isEmpty()) {
            if (!tokens.at("(")) {
                tokens.next();
                continue;
            }
            Tokens inner = tokens.group();
            if (inner.at("WITH") || inner.has(";")) {
                throw SqlError.syntax(156, inner.at("WITH") ? "WITH" : ";");
            }
            if (inner.at("SELECT") && inner.has("ORDER") && !inner.has("TOP") && !inner.has("OFFSET")) {
                throw new SqlError(1033, 15, SqlError.Ends.SCOPE, "ORDER BY is invalid in a subquery without TOP.");
            }
            checkSubqueries(inner);
        }
    }
}
