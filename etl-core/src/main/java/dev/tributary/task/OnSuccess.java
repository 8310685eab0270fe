package dev.tributary.task;

import dev.tributary.plan.Task;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import java.util.List;

@Doc("Tasks that run when their package or container has succeeded.")
@Element("on-success")
public record OnSuccess(List<Declaration<Task>> tasks) implements Handler {}
