package dev.tributary.task;

import dev.tributary.plan.Task;
import dev.tributary.spec.Declaration;
import java.util.List;

/** Tasks that run after a package or a container, depending on how it ended. */
public interface Handler {
    List<Declaration<Task>> tasks();
}
