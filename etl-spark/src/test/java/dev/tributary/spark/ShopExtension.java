package dev.tributary.spark;

import dev.tributary.data.Type;
import dev.tributary.function.ScalarFunction;
import dev.tributary.plan.Extension;
import java.util.List;

/** A function and a dialect from outside the product, which tasks must find as the driver does. */
public final class ShopExtension implements Extension {
    @Override
    public List<ScalarFunction> functions() {
        return List.of(new ScalarFunction(
                "shelf",
                List.of(new ScalarFunction.Parameter("id", Type.INT64)),
                Type.STRING,
                ScalarFunction.Nulls.PROPAGATE,
                arguments -> "S" + (Long) arguments.get(0) % 7));
    }
}
