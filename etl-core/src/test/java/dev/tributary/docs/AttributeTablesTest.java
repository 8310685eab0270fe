package dev.tributary.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.BuiltIns;
import dev.tributary.engine.PackageFile;
import dev.tributary.engine.Parameter;
import dev.tributary.engine.Variable;
import dev.tributary.engine.trial.TestFile;
import dev.tributary.plan.Component;
import dev.tributary.plan.Task;
import dev.tributary.spec.AttributeValues;
import dev.tributary.spec.Catalog;
import dev.tributary.spec.Shape;
import dev.tributary.task.TaskOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The attribute tables come from the elements' records. One stands after {@code <!-- attributes: sort -->}, or after
 * {@code <!-- attributes: csv-source column -->} for a child. A task that has a component's name is {@code
 * script-task}. Run this test with -Ddocs.update to rewrite them.
 */
class AttributeTablesTest {
    private static final Pattern TABLE = Pattern.compile("(<!-- attributes: ([\\w -]+) -->\\n)(?:\\|.*\\n)*");
    private static final Catalog CATALOG = new Catalog(new BuiltIns().elements());

    @Test
    void tablesAreCurrentAndEveryElementHasOne() throws IOException {
        Map<String, Class<?>> elements = new HashMap<>(CATALOG.choices(Object.class));
        CATALOG.choices(Component.class).forEach((name, component) -> {
            Class<?> task = CATALOG.choices(Task.class).get(name);
            if (task != null && !task.equals(component)) {
                elements.put(name, component);
                elements.put(name + "-task", task);
            }
        });
        Stream.of(PackageFile.class, Parameter.class, Variable.class, TestFile.class)
                .forEach(root -> elements.putAll(CATALOG.choices(root)));
        elements.put("task", TaskOptions.class);
        Set<String> documented = new HashSet<>();
        for (Path page : Pages.all()) {
            String text = Files.readString(page);
            String current = TABLE.matcher(text).replaceAll(found -> {
                documented.add(found.group(2));
                return Matcher.quoteReplacement(found.group(1) + table(shapeAt(found.group(2), elements)));
            });
            if (Boolean.getBoolean("docs.update")) {
                Files.writeString(page, current);
            } else {
                assertThat(text)
                        .as("%s is stale: run this test with -Ddocs.update", page)
                        .isEqualTo(current);
            }
        }
        elements.values()
                .removeIf(
                        element -> Shape.of(element).all(Shape.Attribute.class).isEmpty());
        assertThat(documented).containsAll(elements.keySet());
    }

    private static Shape shapeAt(String path, Map<String, Class<?>> elements) {
        String[] names = path.split(" ", 2);
        assertThat(elements).containsKey(names[0]);
        Shape shape = Shape.of(elements.get(names[0]));
        Map<String, Class<?>> children = new HashMap<>();
        shape.all(Shape.Children.class).forEach(member -> children.putAll(CATALOG.choices(member.type())));
        return names.length == 1 ? shape : shapeAt(names[1], children);
    }

    private static String table(Shape shape) {
        StringBuilder table = new StringBuilder("| Attribute | Default | Meaning |\n|---|---|---|\n");
        for (Shape.Attribute attribute : shape.all(Shape.Attribute.class)) {
            assertThat(attribute.doc())
                    .as("the @Doc of %s in %s", attribute.name(), shape.type())
                    .isNotBlank();
            String fallback =
                    attribute.defaultText() == null || attribute.defaultText().isEmpty()
                            ? ""
                            : "`" + attribute.defaultText() + "`";
            String choices = attribute.type().isEnum()
                    ? " One of `" + String.join("`, `", AttributeValues.wordsOf(attribute.type())) + "`."
                    : "";
            table.append("| `%s` | %s | %s%s |\n"
                    .formatted(
                            attribute.name(),
                            attribute.required() ? "required" : fallback,
                            attribute.doc().replace("|", "\\|"),
                            choices));
        }
        return table.toString();
    }
}
