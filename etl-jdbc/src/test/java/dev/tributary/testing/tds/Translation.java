package dev.tributary.testing.tds;

import static java.util.stream.Collectors.joining;

import dev.tributary.testing.tds.TdsScope.Value;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some T-SQL in H2's words, with the tables that it names. */
final class Translation {
    private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", "INTO", "UPDATE", "USING", "REFERENCES");
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "IN", "BETWEEN");

    final List<TdsTable> tables = new ArrayList<>();
    /** The column that each variable is compared with or assigned to, where there is one. */
    final Map<String, TdsColumn> comparedWith = new HashMap<>();

    final String sql;
    boolean readsRows;

    private final TdsSession session;
    private final TdsScope scope;
    private final List<Token> all;
    private final List<Object> values = new ArrayList<>();
    private String compared = "";

    Translation(Tokens tokens, TdsScope scope, TdsSession session) {
        this.session = session;
        this.scope = scope;
        all = tokens.rest();
        sql = translate(tokens);
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    PreparedStatement prepare() throws SQLException {
        PreparedStatement statement = session.store.prepareStatement(sql);
        for (int at = 0; at < values.size(); at++) {
            statement.setObject(at + 1, values.get(at));
        }
        return statement;
    }

    /** The column with this name in one of its tables. */
    Optional<TdsColumn> column(String name) {
        return tables.stream().flatMap(table -> table.column(name).stream()).findFirst();
    }

    /** The type of a result's column, from 0, if it is a CAST to one. */
    Optional<SqlType> castAt(int column, int columns) {
        Tokens select = new Tokens(all);
        select.before("SELECT");
        select.expect("SELECT");
        List<Tokens> items = select.before("FROM").split();
        if (items.size() != columns || !items.get(column).take("CAST")) {
            return Optional.empty();
        }
        Tokens cast = items.get(column).group();
        cast.before("AS");
        cast.expect("AS");
        return items.get(column).isEmpty() || items.get(column).peek(0).isName()
                ? Optional.of(SqlType.parse(cast))
                : Optional.empty();
    }

    boolean mentions(String name) {
        return all.stream()
                .anyMatch(token -> token.isName() ? token.name().equalsIgnoreCase(name) : token.is("'" + name + "'"));
    }

    private String translate(Tokens tokens) {
        StringJoiner out = new StringJoiner(" ");
        while (!tokens.isEmpty()) {
            Token before = tokens.peek(-1);
            boolean isAction = tokens.peek(-2).is("ON") || tokens.peek(-2).is("THEN");
            Token token = tokens.next();
            if (COMPARISONS.contains(token.word()) && before.isName()) {
                compared = before.name();
            }
            if (before.is("DELETE") && tokens.at("FROM")) {
                // H2 takes the alias only after the table.
                continue;
            }
            if (token.is("DATALENGTH")) {
                out.add("OCTET_LENGTH");
            } else if (token.is("CAST")) {
                out.add(cast(tokens.group()));
            } else if (token.isVariable()) {
                column(compared).ifPresent(column -> comparedWith.put(token.text(), column));
                out.add(token.text().startsWith("@@") ? global(token) : parameter(scope.variable(token.text())));
            } else if (token.isString()) {
                boolean isAlias =
                        before.isString() || before.is(")") || before.parts().size() > 1;
                out.add(isAlias ? quote(token.string()) : literal(token));
            } else if (token.isName() && BEFORE_TABLE.contains(before.word()) && !isAction) {
                out.add(table(token));
            } else {
                out.add(token.isName() ? name(token) : token.text());
            }
        }
        return out.toString();
    }

    private String cast(Tokens inner) {
        compared = "";
        String value = translate(inner.before("AS"));
        inner.expect("AS");
        SqlType type = SqlType.parse(inner);
        return narrowed(type, "CAST(" + value + " AS " + type.inH2() + ")");
    }

    private static String narrowed(SqlType type, String value) {
        return switch (type.kind()) {
            case DATETIME -> "AS_DATETIME(" + value + ")";
            case VARCHAR -> "AS_VARCHAR(" + value + ")";
            default -> value;
        };
    }

    private String global(Token name) {
        return switch (name.word()) {
            case "@@TRANCOUNT" -> "" + session.transaction.count();
            case "@@SPID" -> "" + session.id;
            default -> throw new NotUnderstood(name.text());
        };
    }

    private String parameter(Value value) {
        String sql = placeholder(value.content(), value.type().inH2());
        return value.type().isText() ? besideColumn(sql) : sql;
    }

    private String literal(Token string) {
        String text = string.text().startsWith("'")
                ? (String) new SqlType(SqlType.Kind.VARCHAR, 0, 0).narrow(string.string())
                : string.string();
        return besideColumn("'" + text.replace("'", "''") + "'");
    }

    /** Text takes the type of a datetime that it is compared with. A datetime2 does not, having the higher precedence. */
    private String besideColumn(String text) {
        return column(compared)
                .map(TdsColumn::type)
                .filter(type -> type.kind() == SqlType.Kind.DATETIME)
                .map(type -> narrowed(type, text))
                .orElse(text);
    }

    private String placeholder(Object value, String type) {
        values.add(value);
        return "CAST(? AS " + type + ")";
    }

    private String table(Token name) {
        if (isCommonTable(name)) {
            return name(name);
        }
        readsRows = true;
        Optional<Rows> given =
                Optional.ofNullable(scope.pseudoTables().get(name.text())).or(() -> SystemViews.find(name, session));
        if (given.isPresent()) {
            return derived(given.get());
        }
        TdsTable table = session.require(name);
        tables.add(table);
        return table.inH2();
    }

    private boolean isCommonTable(Token name) {
        return all.get(0).is("WITH")
                && IntStream.range(1, all.size() - 1)
                        .anyMatch(at -> all.get(at).is(name.text())
                                && (all.get(at - 1).is("WITH")
                                        || all.get(at - 1).is(","))
                                && (all.get(at + 1).is("AS") || all.get(at + 1).is("(")));
    }

    /** VALUES needs a row, so one of NULLs comes first and is skipped. */
    private String derived(Rows rows) {
        List<TdsColumn> columns = rows.columns();
        return Stream.concat(Stream.<Object[]>of(new Object[columns.size()]), rows.values().stream())
                        .map(row -> IntStream.range(0, row.length)
                                .mapToObj(at ->
                                        placeholder(row[at], columns.get(at).typeInH2()))
                                .collect(joining(", ", "(", ")")))
                        .collect(joining(", ", "(SELECT * FROM (VALUES ", ") v"))
                + columns.stream().map(column -> quote(column.name())).collect(joining(", ", "(", ") OFFSET 1 ROW)"));
    }

    private static String name(Token name) {
        if (name.parts().size() == 2) {
            return quote(name.parts().get(0)) + "." + quote(name.name());
        }
        return name.text().equals(name.name()) ? name.text() : quote(name.name());
    }
}
