package dev.tributary.task;

import dev.tributary.binding.ElementBinder;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Named;
import dev.tributary.task.control.ControlTask;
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
        implements ControlTask {

    @Element("parameter")
    public record Argument(
            @Doc("A parameter of the package.") @Fixed String name,
            @Doc("Its value.") Expanded value) {}

    @Override
    public Action bindControl(ElementBinder binder) {
        Map<String, Expanded> values = new LinkedHashMap<>();
        for (Argument argument : arguments) {
            if (values.put(argument.name, argument.value) != null) {
                binder.error("it sets \"" + argument.name + "\" twice. Remove one.");
            }
        }
        Action called = binder.context().packages().bind(name, values, binder);
        return session -> {
            called.run(session);
            binder.bookmark().end();
        };
    }

    @Override
    public Action bindRefusal(ElementBinder binder) {
        return bindControl(binder);
    }
}
