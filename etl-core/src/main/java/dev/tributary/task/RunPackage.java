package dev.tributary.task;

import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Named;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Doc("Runs another package, as one task.")
@Element("run-package")
public record RunPackage(
        @Doc("Its path from the folder of this package; `.xml` may be left out.") @Named("package") @Fixed
        String name,

        @Doc("Values for its parameters. They win over `-D` and the defaults.")
        List<Argument> arguments)
        implements Task {

    @Element("parameter")
    public record Argument(
            @Doc("A parameter of the package.") @Fixed String name,
            @Doc("Its value.") Expanded value) {}

    @Override
    public Action bind(Binder binder) {
        Map<String, Expanded> values = new LinkedHashMap<>();
        for (Argument argument : arguments) {
            if (values.put(argument.name, argument.value) != null) {
                binder.error("it sets \"" + argument.name + "\" twice. Remove one.");
            }
        }
        return binder.environment().packages().bind(name, values, binder);
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }
}
