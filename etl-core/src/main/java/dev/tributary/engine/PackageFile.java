package dev.tributary.engine;

import dev.tributary.plan.Connection;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import dev.tributary.task.TaskList;
import java.util.List;

@Doc("The root of a package.")
@Element("package")
public record PackageFile(
        @Doc("If false, it runs only when it is named.") @Fixed @Default("true")
        boolean standalone,

        @Doc("Values that are set from outside.") List<Declaration<Parameter>> parameters,
        @Doc("Values that tasks set.") List<Declaration<Variable>> variables,
        @Doc("The servers that it uses.") List<Declaration<Connection>> connections,
        @Group TaskList body) {}
