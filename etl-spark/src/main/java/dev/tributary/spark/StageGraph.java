package dev.tributary.spark;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.BoundStep;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.spark.PortableStage.Half;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The stages of a data flow, each after those that feed it. One that cannot be spread runs on the driver. So does a step
 * whose inputs are all there, since one machine has had to pass all their rows already.
 */
final class StageGraph {
    final List<FlowStage> stages = new ArrayList<>();
    /** For each step, its outputs. */
    final List<List<Pipe>> outputs = new ArrayList<>();

    StageGraph(List<BoundStep> steps) {
        for (BoundStep bound : steps) {
            List<Pipe> inputs = bound.step().inputs().stream()
                    .map(feed -> outputs.get(feed.step()).get(feed.output()))
                    .toList();
            outputs.add(add(outputs.size(), bound, inputs));
        }
    }

    private List<Pipe> add(int index, BoundStep bound, List<Pipe> inputs) {
        Node whole = bound.node();
        boolean staysOnDriver = !inputs.isEmpty() && inputs.stream().allMatch(input -> input.producer.onDriver);
        if (staysOnDriver || Half.stagesOf(whole) == null) {
            FlowStage stage = new FlowStage(index, bound, Half.WHOLE, inputs, staysOnDriver || isSingle(whole));
            stages.add(stage);
            return stage.outputs;
        }
        Map<String, Pipe> made = new HashMap<>();
        List<Port> ports = whole.inputs().stream().map(Node.Use::port).toList();
        for (Half half : List.of(Half.FIRST, Half.SECOND)) {
            Node node = half.of(whole);
            List<Pipe> own = node.inputs().stream()
                    .map(use -> ports.contains(use.port())
                            ? inputs.get(ports.indexOf(use.port()))
                            : requireNonNull(made.get(use.port().name())))
                    .toList();
            FlowStage stage = new FlowStage(index, bound, half, own, isSingle(node));
            stages.add(stage);
            stage.outputs.forEach(
                    pipe -> made.put(node.outputs().get(pipe.output).name(), pipe));
        }
        return whole.outputs().stream()
                .map(output -> requireNonNull(made.get(output.name())))
                .toList();
    }

    private static boolean isSingle(Node node) {
        return node.distribution() instanceof Distribution.Single;
    }
}
