package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value for one ?, as {@link Values#get} gives it. */
public record Argument(Type type, @Nullable Object value) {
    /** Binds the statement's first parameters. */
    public static void bindAll(List<Argument> arguments, PreparedStatement statement, Dialect dialect)
            throws SQLException {
        List<Setter> setters =
                dialect.setters(arguments.stream().map(Argument::type).toList(), statement);
        for (int at = 0; at < arguments.size(); at++) {
            setters.get(at).set(statement, at + 1, arguments.get(at).toVector(), 0);
        }
    }

    public Vector toVector() {
        VectorBuilder one = new VectorBuilder(1);
        try {
            Values.append(type, value, one);
        } catch (BadValue unchecked) {
            throw new IllegalArgumentException("a value is not of its own type", unchecked);
        }
        return one.build();
    }
}
