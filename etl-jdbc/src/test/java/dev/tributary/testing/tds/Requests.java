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

    private final TdsSession session;
    private final Interpreter top;
    private final List<Prepared> prepared = new ArrayList<>();
    private Tokens bulkInsert;

    private record Prepared(String declarations, String sql) {}

    Requests(TdsSession session) {
        this.session = session;
        top = new Interpreter(session, new TdsScope(TdsScope.Level.BATCH));
    }

    void batch(TdsInput in) throws SQLException {
        String sql = skipHeaders(in).text(in.remaining() / 2);
        if (sql.startsWith("INSERT BULK ")) {
            session.server.note(sql, null);
            bulkInsert = Tokens.of(sql);
        } else {
            survives(TdsReply.DONE, () -> top.attempt("", () -> top.run(session.server.compile(sql, null))));
        }
    }

    void calls(TdsInput in) throws SQLException {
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
            goesOn = survives(TdsReply.DONE_PROC, () -> call(name, arguments)) || session.server.finishesCalls;
        }
    }

    private void call(String name, List<Object> arguments) throws SQLException {
        TdsScope scope = new TdsScope(TdsScope.Level.PROCEDURE);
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
        session.reply.done(TdsReply.DONE_PROC, TdsReply.RPC_IN_BATCH, "EXEC", 0);
    }

    void bulk(TdsInput in) throws SQLException {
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
            rows.columns().add(new TdsColumn(declared.get(at).next().name(), Decoder.type(in)));
            in.text(in.count(1));
        }
        while (in.count(1) == TdsReply.ROW) {
            rows.values()
                    .add(rows.columns().stream()
                            .map(column -> Decoder.value(column.type(), in))
                            .toArray());
        }
        TdsStorage storage = new TdsStorage(session, top.scope());
        survives(
                TdsReply.DONE,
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
            session.reply.done(
                    token, TdsReply.ERROR | (token == TdsReply.DONE_PROC ? TdsReply.RPC_IN_BATCH : 0), "", 0);
            return false;
        }
    }

    private static TdsInput skipHeaders(TdsInput in) {
        return in.at(in.count(4));
    }
}
