package com.example.numbering;

import dev.tributary.dialect.Dialect;
import dev.tributary.function.ScalarFunction;
import dev.tributary.plan.Extension;
import java.util.List;

public class Numbering implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(RowNumber.class);
    }

    @Override
    public List<ScalarFunction> functions() {
        return List.of(CheckDigit.FUNCTION);
    }

    @Override
    public List<Dialect> dialects() {
        return List.of(new HsqlDialect());
    }
}
