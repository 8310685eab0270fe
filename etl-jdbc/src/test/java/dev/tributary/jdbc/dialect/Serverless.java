package dev.tributary.jdbc.dialect;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What can be asked of a dialect without its database. */
final class Serverless {
    private Serverless() {}

    static DbColumn column(int jdbcType, String typeName, int precision, int scale) {
        return new DbColumn(1, "C", jdbcType, typeName, precision, scale, true, false);
    }

    static <T> T fake(Class<T> kind, InvocationHandler answers) {
        return kind.cast(Proxy.newProxyInstance(Serverless.class.getClassLoader(), new Class<?>[] {kind}, answers));
    }

    private static Vector vectorOf(Type type, String text, JdbcDialect dialect) throws BadValue {
        return Values.vectorOf(type, dialect.converterTo(type, TextStyle.PLAIN).convert(text));
    }

    /** Why the column cannot take a value of that type, or "" if it can. */
    static String objection(JdbcDialect dialect, Connection connection, DbColumn column, Type type, String text)
            throws SQLException {
        TableRules rules = dialect.rulesOf(new Table(new Table.Home(null, "S"), "T", "T", List.of(column)), connection);
        Type sent = rules.typeToSend(column, type);
        try {
            for (ValueLimit limit : rules.limits(column, sent)) {
                limit.check(vectorOf(sent, text, dialect), 0);
            }
            return "";
        } catch (BadValue fault) {
            return fault.getMessage();
        }
    }

    /** The call that binds a value for the column, like setString[1, a]. */
    static String binding(JdbcDialect dialect, DbColumn column, Type type, String text) throws SQLException, BadValue {
        List<String> calls = new ArrayList<>();
        PreparedStatement statement = fake(PreparedStatement.class, (proxy, method, arguments) -> {
            calls.add(method.getName() + Arrays.toString(arguments));
            return null;
        });
        dialect.setter(type, column).set(statement, 1, vectorOf(type, text, dialect), 0);
        return String.join("; ", calls);
    }
}
