package dev.tributary.tools.preview;

import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.engine.Request;
import dev.tributary.plan.Scope;
import dev.tributary.problem.Problems;
import dev.tributary.task.ForeachFile;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives values, from outside, to the variables that loops and earlier tasks would set in a run. */
final class PreviewValues {
    private final Request request;
    private final VariableScope scope;
    private final Problems problems;
    private final Map<String, String> given = new TreeMap<>();
    private final List<String> atFirstValue = new ArrayList<>();

    PreviewValues(Request request, VariableScope scope, Problems problems) {
        this.request = request;
        this.scope = scope;
        this.problems = problems;
    }

    /** {@code validated} has the loops' variables, if validation could tell what they are. */
    void declare(Target target, @Nullable VariableScope validated) {
        given.putAll(request.parameters());
        given.putAll(request.properties());
        for (String name : scope.names()) {
            Scope.Variable variable = scope.declared(name);
            if (variable.assignable() && (given.containsKey(name) || variable.text() == null)) {
                set(name, variable.type(), true, "A task would set it, and a preview runs none.");
            } else if (variable.assignable()) {
                atFirstValue.add(name);
            }
        }
        Map<String, Type> inner = new TreeMap<>();
        for (XmlElement loop : target.within()) {
            String own = loop.attributes().get("variable");
            if (own != null && loop.name().equals("foreach-file") && given.containsKey(own)) {
                ForeachFile.valuesFor(own, given.get(own)).forEach(given::putIfAbsent);
            }
            given.keySet().stream()
                    .filter(name -> own != null && validated == null && (name + ".").startsWith(own + "."))
                    .forEach(name -> inner.put(name, Type.STRING));
        }
        if (validated != null) {
            validated
                    .names()
                    .forEach(name -> inner.put(name, validated.declared(name).type()));
        }
        inner.keySet().removeIf(scope::hasVariable);
        inner.forEach(
                (name, type) -> set(name, type, false, "A loop or a handler would set it, and a preview runs none."));
        if (validated == null
                && target.within().stream().anyMatch(loop -> loop.name().equals("foreach-row"))) {
            problems.warning(
                    null,
                    "the columns of the loop's rows are not declared. Give each value that is used, as text, with -DVARIABLE.COLUMN=....");
        }
    }

    /** The variables that keep the value that they are declared with, which a run might have changed by now. */
    List<String> atFirstValue() {
        return atFirstValue;
    }

    private void set(String name, Type type, boolean assignable, String why) {
        String text = given.get(name);
        Scope.Variable value =
                Scope.Variable.literal(type, text == null || (text.isEmpty() && !type.isText()) ? null : text);
        scope.put(name, new Scope.Variable(type, value.text(), true, assignable));
        if (text == null) {
            scope.withhold(name, why + " Give it one with -D" + name + "=....");
            return;
        }
        try {
            new TextParser(type, TextStyle.PLAIN).read(text);
        } catch (BadValue wrong) {
            problems.error(null, "-D" + name + ": " + wrong.about(text) + ". Give it " + type.withArticle() + ".");
        }
    }
}
