package dev.tributary.testing.tds;

import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Answers a session's batches, remote procedure calls and bulk loads (MS-TDS 2.2.6). */
final class Requests {
    private static final Map<Integer, String> PROCEDURES =
            Map.of(10, "sp_executesql", 12, "sp_execute", 13, "sp_prepexec", 15, "sp_unprepare");
    private static final int NEXT_CALL = 0xFF;
    private static final int MOST_PARAMETERS = 2100;

    private final Session session;
    private final Interpreter top;
    private final List<Prepared> prepared = new ArrayList<>();
    private Tokens bulkInsert;

    private record Prepared(String declarations, String sql) {}

    Requests(Session session) {
        this.session = session;
        top = new Interpreter(session, new Scope(Scope.Level.BATCH));
    }

    void batch(Input in) throws SQLException {
        String sql = skipHeaders(in).text(in.remaining() / 2);
        if (sql.startsWith("INSERT BULK ")) {
            session.server.note(sql, null);
            bulkInsert = Tokens.of(sql);
        } else {
            survives(Reply.DONE, () -> top.attempt("", () -> top.run(session.server.compile(sql, null))));
        }
    }

    void calls(Input in) throws SQLException {
        skipHeaders(in);
        boolean goesOn = true;
        while (goesOn && in.remaining() > 0) {
            int length = in.count(2);
            String name = length == 0xFFFF ? PROCEDURES.getOrDefault(in.count(2), "a cursor") : in.text(length);
            in.count(2);
            List<Object> arguments = new ArrayList<>();
            while (in.remaining() > 0 && in.peek() != NEXT_CALL) {
                in.text(in.count(1));
                in.count(1);
                arguments.add(Decoder.value(Decoder.type(in), in));
            }
            in.bytes(Math.min(1, in.remaining()));
            goesOn = survives(Reply.DONE_PROC, () -> call(name, arguments)) || session.server.finishesCalls;
        }
    }

    private void call(String name, List<Object> arguments) throws SQLException {
        Scope scope = new Scope(Scope.Level.PROCEDURE);
        Procedures procedures = new Procedures(session, scope);
        boolean prepares = name.equals("sp_prepexec");
        if (prepares) {
            prepared.add(new Prepared((String) arguments.get(1), (String) arguments.get(2)));
        }
        new Interpreter(session, scope).attempt("", () -> {
            if (arguments.size() > MOST_PARAMETERS) {
                throw new SqlError(8003, Ends.SCOPE, "The incoming request has too many parameters.");
            } else if (prepares || name.equals("sp_execute")) {
                Prepared statement = prepared.get((prepares ? prepared.size() : (int) arguments.get(0)) - 1);
                procedures.run(
                        statement.sql, statement.declarations, arguments.subList(prepares ? 3 : 1, arguments.size()));
            } else {
                procedures.call(name, arguments);
            }
        });
        session.reply.returned();
        if (prepares) {
            session.reply.handle(prepared.size());
        }
        session.reply.done(Reply.DONE_PROC, Reply.RPC_IN_BATCH, "EXEC", 0);
    }

    void bulk(Input in) throws SQLException {
        bulkInsert.expect("INSERT BULK");
        Token table = bulkInsert.next();
        List<Tokens> declared = bulkInsert.group().split();
        bulkInsert.expect("WITH");
        Tokens options = bulkInsert.group();
        if (!options.has("CHECK_CONSTRAINTS") || !options.has("KEEP_NULLS")) {
            throw new NotUnderstood("a bulk load that skips constraints or fills NULLs");
        }
        Rows rows = new Rows(new ArrayList<>(), new ArrayList<>());
        in.count(1);
        for (int at = 0, count = in.count(2); at < count; at++) {
            in.bytes(6);
            rows.columns().add(new Column(declared.get(at).next().name(), Decoder.type(in)));
            in.text(in.count(1));
        }
        while (in.count(1) == Reply.ROW) {
            rows.values()
                    .add(rows.columns().stream()
                            .map(column -> Decoder.value(column.type(), in))
                            .toArray());
        }
        Storage storage = new Storage(session, top.scope());
        survives(
                Reply.DONE,
                () -> top.attempt(
                        "BULK",
                        () -> top.finish(
                                "INSERT", storage.load(session.require(table), rows), options.has("FIRE_TRIGGERS"))));
    }

    /** Returns false if an error aborted the batch. */
    private boolean survives(int token, Interpreter.Step step) throws SQLException {
        try {
            step.run();
            return true;
        } catch (Interpreter.Abort aborted) {
            session.reply.done(token, Reply.ERROR | (token == Reply.DONE_PROC ? Reply.RPC_IN_BATCH : 0), "", 0);
            return false;
        }
    }

    private static Input skipHeaders(Input in) {
        return in.at(in.count(4));
    }
}
