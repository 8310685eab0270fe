package dev.tributary.task;

import dev.tributary.binding.ElementBinder;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.plan.Scope;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import dev.tributary.spec.TimeSpan;
import dev.tributary.storage.StoredFile;
import dev.tributary.task.control.Container;
import dev.tributary.task.control.TaskList;
import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Doc("Runs its tasks for each file that a glob matches, in name order. The list is fixed before the first pass.")
@Element("foreach-file")
public record ForeachFile(
        @Doc("A glob. It may match nothing.") FilePath path,

        @Doc("Declares the variable that holds each path. `${file.name}`, `.stem` and `.extension` hold its parts.")
        @Fixed
        String variable,

        @Doc("Globs, with commas between, of files to pass over. One without a folder is matched against names.")
        @Nullable
        String exclude,

        @Doc("Passes over files that were changed more recently than this, and may still be arriving.") @Nullable
        TimeSpan minAge,

        @Group TaskList body)
        implements Container {

    private static final List<String> PARTS = List.of("", ".name", ".stem", ".extension");

    @Override
    public Action bindControl(ElementBinder binder) {
        binder.outline().markConditional();
        declareVariables(binder);
        Glob glob = binder.glob(path);
        return body.bind(binder).repeating(session -> {
            List<StoredFile> files = list(glob, binder.environment().folder());
            session.log().info("  " + Wording.count(files.size(), "file") + " in " + path);
            if (files.isEmpty() && !glob.hasItsFolder()) {
                session.log()
                        .warning(binder.position() + " warning: the folder of " + path
                                + " does not exist. Check the path.");
            }
            Iterator<StoredFile> coming = files.iterator();
            return inPass -> {
                if (!coming.hasNext()) {
                    return null;
                }
                String file = coming.next().shown();
                valuesFor(variable, file)
                        .forEach((name, value) -> binder.scope().put(name, Scope.Variable.literal(Type.STRING, value)));
                inPass.log().info("  " + variable + " is " + file);
                return file;
            };
        });
    }

    @Override
    public Action bindRefusal(ElementBinder binder) {
        declareVariables(binder);
        return Container.super.bindRefusal(binder);
    }

    private void declareVariables(ElementBinder binder) {
        PARTS.forEach(part -> Container.declare(variable + part, Type.STRING, binder));
    }

    /** The loop's variables for one file, by name. */
    public static Map<String, String> valuesFor(String variable, String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        List<String> values =
                List.of(path, name, name.substring(0, dot), name.substring(Math.min(dot + 1, name.length())));
        return IntStream.range(0, PARTS.size())
                .boxed()
                .collect(Collectors.toMap(part -> variable + PARTS.get(part), values::get));
    }

    private List<StoredFile> list(Glob glob, BaseFolder base) {
        List<StoredFile> files = new ArrayList<>(glob.findExisting(minAge == null ? null : minAge.duration()));
        for (String written : exclude == null ? new String[0] : exclude.split(",", -1)) {
            Glob unwanted = new Glob(new FilePath(Expanded.of(written.strip())), base);
            if (written.contains("/")) {
                Set<String> places =
                        unwanted.find().stream().map(ForeachFile::placeOf).collect(Collectors.toSet());
                files.removeIf(file -> places.contains(placeOf(file)));
            } else {
                Predicate<String> names = unwanted.asNamePattern();
                files.removeIf(file -> names.test(file.name()));
            }
        }
        return files;
    }

    /** Not its identity, since a link to a file that is excluded is not. */
    private static String placeOf(StoredFile file) {
        return file.parent().identity() + "/"
                + (file.storage().ignoresCase() ? file.name().toLowerCase(Locale.ROOT) : file.name());
    }
}
