package dev.tributary.ssis.flow;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.Comparator;
import java.util.List;

/** Sends each row to the first output whose condition it meets. */
final class ConditionalSplit {
    private ConditionalSplit() {}

    static void convert(Part part) {
        Feed input = part.input();
        List<Dts> cases = part.outputs().stream()
                .filter(output -> !output.is("IsDefaultOut"))
                .sorted(Comparator.comparing(output -> output.number("EvaluationOrder")))
                .toList();
        if (cases.isEmpty()) {
            part.give(input);
            Errors.giveNone(part, input);
            return;
        }
        UniqueNames names = new UniqueNames(List.of("default", "error"));
        Tag tag = part.add(new Tag("split"), input);
        for (Dts output : cases) {
            String name = names.claim(Names.label(output.name()));
            tag.add(new Tag("case").set("name", name).set("when", RowExpressions.translate(part, input, output, tag)));
            part.flow().give(output, input.at(part.side(tag, name)));
        }
        Feed rest = input.at(part.side(tag, "default"));
        part.outputs().stream()
                .filter(output -> output.is("IsDefaultOut"))
                .forEach(output -> part.flow().give(output, rest));
        tag.set("null-condition", cases.stream().allMatch(Errors::ignores) ? "" : "error", "");
        Errors.apply(part, tag, cases.stream().map(Errors::onError).toList(), input);
    }
}
