package dev.tributary.task.control;

import dev.tributary.element.Declaration;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.util.List;

/** Tasks that run after a package or a container, depending on how it ended. */
public interface Handler {
    List<Declaration<Task>> tasks();

    @Doc("Tasks that run when their package or container has succeeded.")
    @Element("on-success")
    record OnSuccess(List<Declaration<Task>> tasks) implements Handler {}

    @Doc("Tasks that run when their package or container has failed. They do not clear the failure.")
    @Element("on-failure")
    record OnFailure(List<Declaration<Task>> tasks) implements Handler {}
}
