package dev.tributary.spark;

import dev.tributary.data.Type;
import dev.tributary.dialect.Dialect;
import dev.tributary.function.ScalarFunction;
import dev.tributary.plan.Extension;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;

/** Functions and a dialect that tasks must find. It names no class of Spark's, since etl.jar loads it too. */
public final class ShopExtension implements Extension {
    @Override
    public List<ScalarFunction> functions() {
        String place = Thread.currentThread().getName().startsWith("Executor task") ? " in a task" : " on the driver";
        return List.of(function("shelf", id -> "S" + id % 7), function("twice", id -> 2 * id + place));
    }

    private static ScalarFunction function(String name, Function<Long, String> body) {
        List<ScalarFunction.Parameter> id = List.of(new ScalarFunction.Parameter("id", Type.INT64));
        return new ScalarFunction(
                name,
                id,
                Type.STRING,
                ScalarFunction.Nulls.PROPAGATE,
                arguments -> body.apply((Long) arguments.get(0)));
    }

    /** Only a connection that it has set up sees the schema SHOP. */
    @Override
    public List<Dialect> dialects() {
        return List.of(new Dialect() {
            @Override
            public String name() {
                return "shop";
            }

            @Override
            public void describe(Rules rules) {
                rules.onConnect("set schema shop");
            }
        });
    }

    /** H2 under another name. */
    public static final class ShopDriver extends org.h2.Driver {
        @Override
        public boolean acceptsURL(String url) {
            return url.startsWith("jdbc:shop:");
        }

        @Override
        public java.sql.Connection connect(String url, Properties properties) throws SQLException {
            return acceptsURL(url) ? super.connect(url.replace("jdbc:shop:", "jdbc:h2:"), properties) : null;
        }
    }
}
