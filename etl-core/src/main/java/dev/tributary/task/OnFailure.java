package dev.tributary.task;

import dev.tributary.plan.Task;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.util.List;

@Doc("Tasks that run when their package or container has failed. They do not clear the failure.")
@Element("on-failure")
public record OnFailure(List<Declaration<Task>> tasks) implements Handler {}
