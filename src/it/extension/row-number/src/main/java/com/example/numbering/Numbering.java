package com.example.numbering;

import dev.tributary.plan.Extension;
import java.util.List;

public class Numbering implements Extension {
    @Override
    public List<Class<? extends Record>> elements() {
        return List.of(RowNumber.class);
    }
}
