package dev.tributary.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.select.Discard;
import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.TableOptions;
import dev.tributary.component.text.WriteOptions;
import dev.tributary.element.AttributeValues;
import dev.tributary.element.Catalog;
import dev.tributary.element.Shape;
import dev.tributary.engine.Extensions;
import dev.tributary.engine.PackageFile;
import dev.tributary.engine.PackageFile.Parameter;
import dev.tributary.engine.PackageFile.Variable;
import dev.tributary.engine.trial.TestFile;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.plan.Component;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.task.control.TaskOptions;
import dev.tributary.task.file.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The attribute tables come from the elements' records. One stands after {@code <!-- attributes: sort -->}, or after
 * {@code <!-- attributes: csv-source column -->} for a child. A task that has a component's name is {@code
 * script-task}. Attributes that many elements share are described once, and linked to from the others. Run this test with -Ddocs.update to rewrite them.
 */
class AttributeTablesTest {
    private static final Pattern TABLE = Pattern.compile("(<!-- attributes: ([\\w -]+) -->\\n)(?:\\|.*\\n)*");
    private static final Catalog CATALOG =
            Extensions.catalog(AttributeTablesTest.class.getClassLoader(), new Problems());

    /** An attribute belongs to the first of these that has it. */
    private static final List<Home> HOMES = List.of(
            new Home("every-reader", Discard.class, "packages.md#data-flows"),
            new Home("row-errors", ErrorOptions.class, "packages.md#row-errors"),
            new Home("every-source", RowChecks.class, "packages.md#order"),
            new Home("source-column", SourceColumn.class, "packages.md#types"),
            new Home("file-sources", FileOptions.class, "text-files.md#every-source-of-files"),
            new Home("table-sources", TableOptions.class, "text-files.md#every-source-of-files"),
            new Home("text-destinations", WriteOptions.class, "text-files.md#both-destinations"),
            new Home("expressions", ExpressionOptions.class, "expressions.md#the-components"),
            new Home("copy-file", Transfer.class, "control-flow.md#files"));

    /** The table, by its name and its place, that describes the attributes of a record. */
    private record Home(String table, Class<?> record, String link) {
        boolean has(Shape.Attribute attribute) {
            return Shape.of(record).all(Shape.Attribute.class).contains(attribute);
        }
    }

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
        HOMES.forEach(home -> elements.put(home.table, home.record));
        elements.remove("discard");
        Set<String> documented = new HashSet<>();
        for (Path page : Pages.all()) {
            String text = Files.readString(page);
            String current = TABLE.matcher(text).replaceAll(found -> {
                documented.add(found.group(2));
                return Matcher.quoteReplacement(
                        found.group(1) + table(found.group(2), shapeAt(found.group(2), elements)));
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

    private static String table(String name, Shape shape) {
        Map<Home, List<String>> elsewhere = new LinkedHashMap<>();
        StringBuilder table = new StringBuilder("| Attribute | Default | Meaning |\n|---|---|---|\n");
        for (Shape.Attribute attribute : shape.all(Shape.Attribute.class)) {
            assertThat(attribute.doc())
                    .as("the @Doc of %s in %s", attribute.name(), shape.type())
                    .isNotBlank();
            Home home =
                    HOMES.stream().filter(one -> one.has(attribute)).findFirst().orElse(null);
            if (home != null && !home.table.equals(name)) {
                elsewhere.computeIfAbsent(home, absent -> new ArrayList<>()).add("`" + attribute.name() + "`");
                continue;
            }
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
        if (!elsewhere.isEmpty() && HOMES.stream().noneMatch(home -> home.table.equals(name))) {
            table.append(elsewhere.entrySet().stream()
                    .map(shared -> "[" + String.join(", ", shared.getValue()) + "](" + shared.getKey().link + ")")
                    .collect(joining(", ", "| Shared | | ", " |\n")));
        }
        return table.toString();
    }
}
