package dev.tributary.jdbc.dialect;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** The values for a statement's first parameters, each as a vector of one row. */
public record Arguments(List<Type> types, List<Vector> values) {
    public static final Arguments NONE = new Arguments(List.of(), List.of());

    public boolean isEmpty() {
        return types.isEmpty();
    }

    public void bind(PreparedStatement statement, TypeMapping dialect) throws SQLException {
        bind(statement, dialect.setters(types, statement));
    }

    public void bind(PreparedStatement statement, List<Setter> setters) throws SQLException {
        for (int at = 0; at < values.size(); at++) {
            setters.get(at).set(statement, at + 1, values.get(at), 0);
        }
    }
}
