package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.element.Declaration;
import dev.tributary.plan.ListLexer;
import dev.tributary.plan.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Which tasks of a {@code parallel} wait for which. */
final class Precedence {
    private final List<Set<Integer>> awaited = new ArrayList<>();

    Precedence(List<Declaration<Task>> tasks, ElementBinder parallel) {
        Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int index = 0; index < tasks.size(); index++) {
            String name = tasks.get(index).name();
            if (name != null && byName.putIfAbsent(name, index) != null) {
                parallel.at(tasks.get(index).element()).error("another task here has that name. Rename one.");
            }
        }
        for (Declaration<Task> task : tasks) {
            String after = task.element().attributes().get("after");
            Set<Integer> found =
                    after == null ? null : parallel.at(task.element()).attempt(() -> find(after, byName));
            awaited.add(found == null ? Set.of() : found);
        }
        Set<Integer> reached = new HashSet<>();
        for (int round = 0; round < tasks.size(); round++) {
            IntStream.range(0, tasks.size())
                    .filter(task -> isReady(task, reached))
                    .forEach(reached::add);
        }
        for (int task = 0; task < tasks.size(); task++) {
            if (!reached.contains(task)) {
                ElementBinder stuck = parallel.at(tasks.get(task).element());
                stuck.error(
                        "it can never start, since the tasks that it comes after wait for each other. Break the circle.");
                break;
            }
        }
    }

    boolean isReady(int task, Set<Integer> ended) {
        return ended.containsAll(awaited.get(task));
    }

    private static Set<Integer> find(String after, Map<String, Integer> byName) {
        return Set.copyOf(Mistake.mapAll(ListLexer.names(after), name -> {
            Integer index = byName.get(name);
            if (index == null) {
                throw new Mistake("there is no task \"" + name + "\" in this <parallel>. "
                        + Wording.suggest(name, byName.keySet()));
            }
            return index;
        }));
    }
}
