package dev.tributary.component.xml;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A place in the tree of all the paths of a source. While one file is read, it notes what else was met there. */
final class PathNode {
    /** A file may have a new name for every element, and must not fill the memory with them. */
    private static final int MOST_NAMES = 2000;

    final PathStep step;
    final String path;
    final List<PathNode> children = new ArrayList<>();

    /** The columns whose value is here. */
    Capture[] captures = new Capture[0];

    /** Whether this is on the way to the rows. */
    final boolean leadsToRows;

    /** The names met here that no path has, with {@code @} before those of attributes. */
    final Set<String> others = new LinkedHashSet<>();

    boolean wasMet;

    private final Index elements = new Index(false);
    private final Index attributes = new Index(true);
    private long visits;
    private long visitOfParent;
    private int position;

    PathNode(PathStep step, String path, boolean leadsToRows) {
        this.step = step;
        this.path = path;
        this.leadsToRows = leadsToRows;
    }

    PathNode child(PathStep wanted, boolean toRows) {
        for (PathNode child : children) {
            if (child.step.equals(wanted) && child.leadsToRows == toRows) {
                return child;
            }
        }
        PathNode child = new PathNode(wanted, path + "/" + wanted, toRows);
        children.add(child);
        return child;
    }

    void add(Capture capture) {
        captures = Arrays.copyOf(captures, captures.length + 1);
        captures[captures.length - 1] = capture;
    }

    /** Takes in what the same node of another tree has met. */
    void absorb(PathNode twin) {
        wasMet |= twin.wasMet;
        twin.others.stream().takeWhile(name -> others.size() < MOST_NAMES).forEachOrdered(others::add);
        for (int index = 0; index < children.size(); index++) {
            children.get(index).absorb(twin.children.get(index));
        }
    }

    /** The children that have a name. */
    PathNode[] named(String name, boolean isAttribute) {
        return (isAttribute ? attributes : elements).find(name);
    }

    /** Whether an element that has this node's name, within {@code parent}, is the one that it means. */
    boolean enters(PathNode parent, XmlEvents element) {
        wasMet = true;
        position = visitOfParent == parent.visits ? position + 1 : 1;
        visitOfParent = parent.visits;
        visits++;
        return (step.position() == 0 || step.position() == position) && step.passesTest(element);
    }

    /** The children by name. Every row has its names in much the same order, so the one after the last is tried first. */
    private final class Index {
        private final boolean ofAttributes;
        private final Map<String, Entry> known = new HashMap<>();
        private Entry last = new Entry("", new PathNode[0]);

        Index(boolean ofAttributes) {
            this.ofAttributes = ofAttributes;
        }

        PathNode[] find(String name) {
            Entry next = last.next;
            last = next.name.equals(name) ? next : lookUp(name);
            return last.nodes;
        }

        private Entry lookUp(String name) {
            Entry entry = known.get(name);
            if (entry != null) {
                last.next = entry;
                return entry;
            }
            List<PathNode> found = new ArrayList<>();
            for (PathNode child : children) {
                if (child.step.isAttribute() == ofAttributes && child.step.hasName(name)) {
                    found.add(child);
                }
            }
            entry = new Entry(name, found.toArray(new PathNode[0]));
            if (known.size() < MOST_NAMES) {
                known.put(name, entry);
                if (found.isEmpty() && !name.startsWith("xsi:")) {
                    others.add(ofAttributes ? "@" + name : name);
                }
            }
            return entry;
        }
    }

    private static final class Entry {
        final String name;
        final PathNode[] nodes;
        Entry next = this;

        Entry(String name, PathNode[] nodes) {
            this.name = name;
            this.nodes = nodes;
        }
    }
}
