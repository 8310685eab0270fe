package dev.tributary.engine;

import dev.tributary.component.jdbc.SqlCommand;
import dev.tributary.component.scd.Scd;
import dev.tributary.component.script.Script;
import dev.tributary.task.script.ScriptTask;
import java.util.List;

/** The elements that keep dimensions, and that run the user's SQL or Java. */
final class DimensionElements {
    static final List<Class<? extends Record>> ALL =
            List.of(Scd.class, SqlCommand.class, Script.class, ScriptTask.class);

    private DimensionElements() {}
}
