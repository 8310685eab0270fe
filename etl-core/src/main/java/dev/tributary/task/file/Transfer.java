package dev.tributary.task.file;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Expanded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The attributes of a copy or a move, and where each file is to go. */
public record Transfer(
        @Doc("The file, or a glob. It must match something.")
        FilePath from,

        @Doc("The new path, or a folder if it ends in `/`. Missing folders are created.")
        FilePath to,

        @Doc("What to do if a file is there: stop, replace it, or name the new one like `orders (1).csv`.")
        @Default("fail")
        IfExists ifExists) {

    public enum IfExists {
        FAIL,
        REPLACE,
        RENAME
    }

    /** One file and its new place. */
    record Leg(Glob.Match source, Glob.Match target) {
        String describe() {
            return source.shown() + " to " + target.shown();
        }
    }

    /** The places that tasks have settled on and may not have filled yet, so that parallel ones never choose the same. */
    private record Reserved(Set<Path> places) implements Session.Shared {
        @Override
        public void close() {}
    }

    /** Tells validation what may be written. A wildcard, like a variable with no value yet, may stand for any name. */
    void announce(Binder binder) {
        String name = to.isFolder() ? from.toString().replaceFirst("(?s).*[/\\\\]", "") : "";
        boolean isKnown = to.isKnown() && !name.matches("(?s).*([*?]|\\$\\{).*");
        binder.willWrite(new FilePath(new Expanded(to + name, new BitSet(), isKnown ? List.of() : List.of("from"))));
    }

    /** Settles every file's place before any is touched, so that a clash leaves all of them as they were. */
    void run(Binder binder, Session session, Consumer<Leg> carry) {
        Reserved reserved = session.share(Reserved.class, Reserved.class, () -> new Reserved(new HashSet<>()));
        List<Leg> legs;
        Set<Path> own = new HashSet<>();
        synchronized (reserved) {
            legs = plan(binder, new HashSet<>(reserved.places));
            legs.forEach(leg -> own.add(FilePath.identity(leg.target.file())));
            reserved.places.addAll(own);
        }
        try {
            for (Leg leg : legs) {
                if (Thread.currentThread().isInterrupted()) {
                    throw RunFailure.cancelled();
                }
                carry.accept(leg);
            }
        } finally {
            synchronized (reserved) {
                reserved.places.removeAll(own);
            }
        }
    }

    private List<Leg> plan(Binder binder, Set<Path> taken) {
        BaseFolder base = binder.environment().folder();
        boolean intoFolder = to.isFolder();
        List<Glob.Match> sources = binder.glob(from).existing(null);
        if (sources.isEmpty()) {
            throw RunFailure.other("there is no file " + from + ". Check the path.");
        }
        if (!intoFolder && (sources.size() > 1 || Files.isDirectory(base.resolve(to)))) {
            throw RunFailure.other((sources.size() > 1 ? from + " matches several files" : to + " is a folder")
                    + ". End to with / to put files in a folder.");
        }
        List<Leg> legs = new ArrayList<>();
        for (Glob.Match source : sources) {
            Glob.Match target = place(
                    intoFolder ? to.toString() + source.file().getFileName() : to.toString(), source, base, taken);
            taken.add(FilePath.identity(target.file()));
            legs.add(new Leg(source, target));
        }
        return legs;
    }

    private Glob.Match place(String wanted, Glob.Match source, BaseFolder base, Set<Path> taken) {
        Path target = base.resolve(wanted);
        if (ifExists == IfExists.RENAME) {
            String own = target.getFileName().toString();
            int dot = wanted.length() - (own.lastIndexOf('.') > 0 ? own.length() - own.lastIndexOf('.') : 0);
            String name = wanted;
            for (int number = 1;
                    Files.exists(base.resolve(name)) || taken.contains(FilePath.identity(base.resolve(name)));
                    number++) {
                name = wanted.substring(0, dot) + " (" + number + ")" + wanted.substring(dot);
            }
            return new Glob.Match(base.resolve(name), name);
        }
        if (FilePath.identity(target).equals(FilePath.identity(source.file()))) {
            throw RunFailure.other(source.shown() + " would take its own place. Choose another.");
        }
        boolean isTaken = taken.contains(FilePath.identity(target));
        if (isTaken || (ifExists == IfExists.FAIL && Files.exists(target))) {
            throw RunFailure.other(wanted
                    + (isTaken
                            ? " would be written twice. Set if-exists=\"rename\"."
                            : " already exists. Remove it, or set if-exists to replace or rename."));
        }
        return new Glob.Match(target, wanted);
    }
}
