package dev.tributary.testing.tds;

import static dev.tributary.testing.tds.Rows.row;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The procedures that describe SQL without running it. */
record Descriptions(TdsSession session) {
    Rows firstResult(String sql, String declarations) {
        TdsStorage storage = new TdsStorage(session, TdsScope.declaring(declarations, List.of()));
        List<TdsColumn> columns = session.server.compile(sql, declarations).stream()
                .filter(statement -> statement.verb().equals("SELECT"))
                .findFirst()
                .map(select -> storage.describe(new Tokens(select.tokens())))
                .orElse(List.of());
        return Rows.of(
                "name, is_nullable bit, system_type_name",
                columns.stream()
                        .map(column -> row(
                                column.name().isEmpty() ? null : column.name(),
                                column.nullable(),
                                "" + column.type())));
    }

    /** Each has the type of the column that it is compared with, or goes into. */
    Rows undeclaredParameters(String sql) {
        List<String> names = Tokens.of(sql).rest().stream()
                .map(Token::text)
                .filter(text -> text.matches("@P\\d+"))
                .toList();
        TdsScope scope = TdsScope.declaring(names.isEmpty() ? "" : String.join(" int,", names) + " int", List.of());
        Map<String, TdsColumn> met = new HashMap<>();
        for (Statement statement : Statement.parse(sql)) {
            Translation translation = new Translation(new Tokens(statement.tokens()), scope, session);
            met.putAll(translation.comparedWith);
            met.putAll(inserted(new Tokens(statement.tokens())));
        }
        if (!met.keySet().containsAll(names)) {
            throw new SqlError(11_508, SqlError.Ends.SCOPE, "The type of a parameter cannot be deduced.");
        }
        return Rows.of(
                "parameter_ordinal int, suggested_system_type_name, suggested_precision int, suggested_scale int",
                IntStream.range(0, names.size()).mapToObj(at -> {
                    SqlType type = met.get(names.get(at)).type();
                    return row(at + 1, "" + type, type.size(), type.scale());
                }));
    }

    private Map<String, TdsColumn> inserted(Tokens tokens) {
        Map<String, TdsColumn> met = new HashMap<>();
        if (tokens.has("VALUES") && tokens.take("INSERT INTO")) {
            TdsTable table = session.require(tokens.next());
            List<TdsColumn> columns = new ArrayList<>(table.columns());
            if (tokens.at("(")) {
                columns.clear();
                tokens.group()
                        .split()
                        .forEach(name ->
                                columns.add(table.column(name.next().name()).orElseThrow()));
            }
            tokens.expect("VALUES");
            tokens.group().split().forEach(value -> met.put(value.toString(), columns.remove(0)));
        }
        return met;
    }
}
