package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The components that pass rows on unchanged. */
final class RowRouting extends ComponentConverter {
    RowRouting(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void multicast() {
        outputs().forEach(output -> flow.give(output, input()));
    }

    void rowCount() {
        String variable = scope.variable(node.get("VariableName")).target();
        become(new Tag("row-count").set("variable", variable), input(), input());
    }

    void conditionalSplit() {
        Feed input = input();
        List<Dts> cases = new ArrayList<>(where(outputs(), output -> !output.is("IsDefaultOut")));
        cases.sort(Comparator.comparing(output -> output.number("EvaluationOrder")));
        if (cases.isEmpty()) {
            flow.give(output(0), input);
            errors.giveNone(input);
            return;
        }
        UniqueNames names = new UniqueNames(List.of("default", "error"));
        Tag tag = add(new Tag("split"), input);
        for (Dts output : cases) {
            String side = names.claim(Naming.label(output.name()));
            tag.add(new Tag("case").set("name", side).set("when", new Derivations(flow, node).translate(output, tag)));
            flow.give(output, outputOf(tag, side, input));
        }
        Feed rest = outputOf(tag, "default", input);
        where(outputs(), output -> output.is("IsDefaultOut")).forEach(output -> flow.give(output, rest));
        tag.set("null-condition", cases.stream().allMatch(Errors::ignores) ? null : "error");
        errors.apply(tag, cases.stream().map(Errors::onError).toList(), input);
    }

    /** A hash of the row stands for the random number. Like SSIS, it takes a new seed in each run. */
    void sample() {
        Feed input = input();
        refuseIf(
                node.number("SamplingSeed") != 0,
                "Its seed picks the same rows in each run, and only SSIS knows which. Split on the HASH of a key, which picks others.");
        int percent = Math.max(0, node.number("SamplingValue"));
        String hash = input.names().stream().map(Naming::column).collect(joining(", ", "HASH(@run.id, ", ")"));
        String when =
                percent >= 100 ? "true" : String.format(Locale.ROOT, "'%04x' > %s", percent * 0x10000 / 100, hash);
        note("The sample has the same share of the rows as in SSIS, but other ones, and equal rows stay together.");
        Tag split =
                add(new Tag("split").add(new Tag("case").set("name", "selected").set("when", when)), input);
        Feed selected = outputOf(split, "selected", input);
        Feed rest = outputOf(split, "default", input);
        outputs().forEach(output -> flow.give(output, output.is("Selected") ? selected : rest));
    }
}
