package dev.tributary.ssis.control;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.Place;
import dev.tributary.ssis.scope.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The For and Foreach containers. */
final class Loops {
    private Loops() {}

    static Tag counted(Place place, Executables executables) {
        Dts node = place.node();
        String first = node.get("InitExpression").strip();
        String step = node.get("AssignExpression").strip();
        if (first.contains("=")) {
            place.document().before(place.expressions().assignment(first));
        }
        Tag loop = new Tag("while").set("condition", place.expressions().translate(node.get("EvalExpression")));
        List<Tag> last = step.contains("=") ? List.of(place.expressions().assignment(step)) : List.of();
        return loop.addAll(executables.body(place)).addAll(last);
    }

    static Tag foreach(Place place, Executables executables) {
        Dts enumerator = place.node().child("ForEachEnumerator");
        if (place.node().items("Executables").isEmpty() && !enumerator.exists()) {
            return new Tag("sequence");
        }
        Map<Integer, Variable> mapped = new TreeMap<>();
        List<Tag> copies = new ArrayList<>();
        for (Dts mapping : place.node().items("ForEachVariableMappings")) {
            Variable variable = place.variable(mapping.get("VariableName"));
            Variable earlier = mapped.putIfAbsent(mapping.number("ValueIndex"), variable);
            if (earlier != null) {
                copies.add(Tag.assignment(variable.target(), "@" + earlier.target()));
            }
        }
        Tag loop;
        try {
            loop = switch (enumerator.data().tag()) {
                case "ForEachFileEnumeratorProperties" -> files(place, enumerator.data(), mapped);
                case "FEEADO" -> rows(place, enumerator.data(), mapped, executables.caches);
                case "FEIEItems" -> items(place, enumerator.data(), mapped);
                default ->
                    throw new Unconvertible(
                            "It has no enumerator, or one of a kind that is not here. Give <foreach-row> a source with the same values.");
            };
        } catch (Unconvertible failure) {
            place.dropExpressions("");
            loop = new Tag("sequence")
                    .add(new Tag("unsupported")
                            .set(
                                    "was",
                                    enumerator.get("CreationName", "Foreach Loop")
                                            .split(",", 2)[0])
                            .text(failure.reason()));
        }
        return loop.addAll(copies).addAll(executables.body(place));
    }

    private static Tag files(Place place, Dts settings, Map<Integer, Variable> mapped) {
        Function<String, String> setting = name ->
                settings.children().stream().map(property -> property.get(name)).collect(joining());
        String expression = place.takeExpression("Directory");
        String folder = expression.isEmpty()
                ? "${"
                        + place.document()
                                .declare(
                                        Names.identifier(place.node().name()) + ".folder",
                                        new Tag("parameter").set("default", Tag.literal(setting.apply("Folder"))))
                        + "}"
                : place.expressions().path(expression, place.node().name());
        String mask = place.text("FileSpec", setting.apply("FileSpec")).replaceFirst("^(\\*\\.\\*)?$", "*");
        String file = place.document().reserve("file");
        Tag loop = new Tag("foreach-file")
                .set("path", folder + (setting.apply("Recurse").matches("0?") ? "/" : "/**/") + mask)
                .set("variable", file);
        String part = switch (setting.apply("FileNameRetrievalType")) {
            case "1" -> ".name";
            case "2" -> ".stem";
            default -> "";
        };
        mapped.values().forEach(variable -> loop.add(Tag.assignment(variable.target(), "@" + file + part)));
        return loop;
    }

    private static Tag rows(Place place, Dts settings, Map<Integer, Variable> mapped, Caches caches) {
        if (settings.get("EnumType").contains("Tables")) {
            throw new Unconvertible("It goes through the tables of a data set. Write a loop for each.");
        }
        int width = mapped.keySet().stream().mapToInt(index -> index + 1).max().orElse(0);
        String into = IntStream.range(0, Math.min(width, Short.MAX_VALUE))
                .mapToObj(index -> Optional.ofNullable(mapped.get(index))
                        .map(Variable::target)
                        .orElse("_"))
                .collect(joining(", "));
        return new Tag("foreach-row")
                .set("variable", place.document().reserve("row"))
                .set("into", into, "")
                .add(new Tag("rows")
                        .add(new Tag("cache-source").set("path", caches.read(settings.get("VarName"), place))));
    }

    /** A list that was typed in becomes a counter, and a choice by it for each variable. */
    private static Tag items(Place place, Dts settings, Map<Integer, Variable> mapped) {
        List<Dts> items = settings.children();
        String counter = place.document()
                .declare(Names.identifier(place.node().name()) + ".item", new Tag("variable").set("type", "int32"));
        place.document().before(Tag.assignment(counter, "0"));
        Tag loop = new Tag("while")
                .set("condition", "@" + counter + " < " + items.size())
                .add(Tag.assignment(counter, "@" + counter + " + 1"));
        mapped.forEach((index, variable) -> {
            if (items.isEmpty()
                    || index < 0
                    || items.stream().anyMatch(item -> item.children().size() <= index)) {
                throw new Unconvertible("It maps a column that its items lack. Correct it in SSIS.");
            }
            loop.add(Tag.assignment(
                    variable.target(),
                    IntStream.range(0, items.size())
                            .mapToObj(at -> "when @" + counter + " == " + (at + 1) + " then "
                                    + Names.quoted(
                                            items.get(at).children().get(index).get("Value")))
                            .collect(joining(" ", "case ", " end"))));
        });
        Passwords.refuseIn(loop);
        return loop;
    }
}
