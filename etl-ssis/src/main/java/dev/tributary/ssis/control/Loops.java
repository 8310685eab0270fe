package dev.tributary.ssis.control;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.DtsVariable;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The For and Foreach containers. */
record Loops(DtsScope scope, Executables executables) {
    Tag counted() {
        DtsExpressions expressions = scope.expressions();
        String first = scope.node().get("InitExpression").strip();
        String step = scope.node().get("AssignExpression").strip();
        if (first.contains("=")) {
            scope.document().before(expressions.assignment(first));
        }
        Tag loop = new Tag("while")
                .set("condition", expressions.translate(scope.node().get("EvalExpression")));
        List<Tag> last = step.contains("=") ? List.of(expressions.assignment(step)) : List.of();
        return loop.addAll(executables.body(scope)).addAll(last);
    }

    Tag foreach() {
        Dts enumerator = scope.node().child("ForEachEnumerator");
        if (scope.node().items("Executables").isEmpty() && !enumerator.exists()) {
            return new Tag("sequence");
        }
        Map<Integer, DtsVariable> mapped = new TreeMap<>();
        List<Tag> copies = new ArrayList<>();
        for (Dts mapping : scope.node().items("ForEachVariableMappings")) {
            DtsVariable variable = scope.variable(mapping.get("VariableName"));
            DtsVariable earlier = mapped.putIfAbsent(mapping.number("ValueIndex"), variable);
            if (earlier != null) {
                copies.add(Naming.assignment(variable.target(), "@" + earlier.target()));
            }
        }
        Tag loop;
        try {
            loop = switch (enumerator.data().tag()) {
                case "ForEachFileEnumeratorProperties" -> files(enumerator.data(), mapped);
                case "FEEADO" -> rows(enumerator.data(), mapped);
                case "FEIEItems" -> items(enumerator.data().children(), mapped);
                default ->
                    throw new Unconvertible(
                            "It has no enumerator, or one of a kind that is not here. Give <foreach-row> a source with the same values.");
            };
        } catch (Unconvertible failure) {
            scope.dropExpressions("");
            loop = new Tag("sequence").add(failure.standInFor(enumerator.typeName("CreationName", "Foreach Loop")));
        }
        return loop.addAll(copies).addAll(executables.body(scope));
    }

    private Tag files(Dts settings, Map<Integer, DtsVariable> mapped) {
        UnaryOperator<String> setting =
                name -> settings.children().stream().map(one -> one.get(name)).collect(joining());
        String name = scope.node().name();
        String expression = scope.takeExpression("Directory");
        Tag saved = new Tag("parameter").setLiteral("default", setting.apply("Folder"));
        String folder = expression.isEmpty()
                ? Naming.expanded(scope.document().declare(name, ".folder", saved))
                : scope.expressions().path(expression, name);
        String mask = scope.text("FileSpec", setting.apply("FileSpec")).replaceFirst("^(\\*\\.\\*)?$", "*");
        String file = scope.document().reserve("file");
        Tag loop = new Tag("foreach-file")
                .set("path", folder + (setting.apply("Recurse").matches("0?") ? "/" : "/**/") + mask)
                .set("variable", file);
        String part = Map.of("1", ".name", "2", ".stem").getOrDefault(setting.apply("FileNameRetrievalType"), "");
        mapped.values().forEach(variable -> loop.add(Naming.assignment(variable.target(), "@" + file + part)));
        return loop;
    }

    private Tag rows(Dts settings, Map<Integer, DtsVariable> mapped) {
        refuseIf(
                settings.get("EnumType").contains("Tables"),
                "It goes through the tables of a data set. Write a loop for each.");
        int width = mapped.keySet().stream().mapToInt(index -> index + 1).max().orElse(0);
        String into = IntStream.range(0, Math.min(width, Short.MAX_VALUE))
                .mapToObj(mapped::get)
                .map(variable -> variable == null ? "_" : variable.target())
                .collect(joining(", "));
        Tag loop = new Tag("foreach-row").set("variable", scope.document().reserve("row"));
        Tag source = new Tag("cache-source").set("path", executables.caches.read(settings.get("VarName"), scope));
        return loop.set("into", into, "").add(new Tag("rows").add(source));
    }

    /** A list that was typed in becomes a counter, and a choice by it for each variable. */
    private Tag items(List<Dts> items, Map<Integer, DtsVariable> mapped) {
        String counter =
                scope.document().declare(scope.node().name(), ".item", new Tag("variable").set("type", "int32"));
        scope.document().before(Naming.assignment(counter, "0"));
        Tag loop = new Tag("while")
                .set("condition", "@" + counter + " < " + items.size())
                .add(Naming.assignment(counter, "@" + counter + " + 1"));
        mapped.forEach((index, variable) -> {
            refuseIf(
                    items.isEmpty()
                            || index < 0
                            || items.stream().anyMatch(item -> item.children().size() <= index),
                    "It maps a column that its items lack. Correct it in SSIS.");
            StringJoiner choice = new StringJoiner(" ", "case ", " end");
            for (int at = 0; at < items.size(); at++) {
                String value = items.get(at).children().get(index).get("Value");
                choice.add("when @" + counter + " == " + (at + 1) + " then " + Naming.quoted(value));
            }
            loop.add(Naming.assignment(variable.target(), choice.toString()));
        });
        return Passwords.refuseIn(loop);
    }
}
