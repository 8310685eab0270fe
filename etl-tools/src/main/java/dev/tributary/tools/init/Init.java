package dev.tributary.tools.init;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.disk.WholeFiles;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.Request;
import dev.tributary.plan.FilePath;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.xml.Tag;
import dev.tributary.xml.XmlElement;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a starting package from files or tables. It is checked before it is written, and replaces nothing. */
public final class Init {
    private final Job job;
    private final PackageDraft draft;
    private final Path folder;
    private final Path file;
    private final String shown;
    private final @Nullable XmlElement project;

    private Init(Job job, InitOptions options) {
        this.job = job;
        folder = job.request().baseDirectory().resolve(options.folder()).normalize();
        project = job.finder().projectOf(folder.resolve("new.xml"), folder);
        draft = new PackageDraft(options, project);
        file = folder.resolve(draft.name + ".xml");
        shown = job.finder().shown(file);
    }

    public static Outcome write(Request request, InitOptions options, Log log) {
        // A source is read several times, and would say each time what it passes over.
        Log withoutInfo = Log.of(line -> {}, log::warning, log::error, log::status);
        return Job.open(request, true, withoutInfo, job -> {
            try {
                log.info("Wrote " + new Init(job, options).write(options.login().url()));
                return Outcome.Status.DONE;
            } catch (Mistake mistake) {
                mistake.messages().forEach(job.session().log()::error);
            } catch (InvalidPathException invalid) {
                job.session().log().error(FilePath.explain(invalid));
            }
            return Outcome.Status.INVALID;
        });
    }

    /** Returns the file's name. */
    private String write(@Nullable String url) {
        refuseErrors(job.problems());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Mistake(
                    shown
                            + " is already there, and is left as it is. Choose another folder, or another name with --name (-Detl.name in Maven).");
        }
        if (url != null) {
            // Checking a connection makes secrets of the passwords in its URL.
            bind(draft.head(false), null, ElementBinder.Purpose.VALIDATE);
            if (!job.session().secrets().hide(url).equals(url)) {
                throw new Mistake(
                        "the URL holds a password, which would be written into the package. Put it in an environment variable, and name that with --password-env (-Detl.passwordEnv in Maven).");
            }
        }
        List<String> remarks = new ArrayList<>();
        Tag root = draft.draft(bind(draft.head(true), project, ElementBinder.Purpose.RUN), remarks::add);
        bind(root, project, ElementBinder.Purpose.VALIDATE);
        WholeFiles.create(
                file, shown, root.set("xmlns", PackageFinder.NAMESPACE).toXml());
        remarks.forEach(job.session().log()::warning);
        return shown;
    }

    private ElementBinder bind(Tag tag, @Nullable XmlElement shared, ElementBinder.Purpose purpose) {
        XmlElement root = tag.toElement(Position.of(shown));
        ElementBinder binder = job.binder(root, job.newScope(), new Problems(), purpose);
        job.bind(new PackageFinder.Found(file, folder, draft.name, true, root, shared), binder);
        refuseErrors(binder.problems());
        return binder;
    }

    private static void refuseErrors(Problems problems) {
        Mistake.throwIfAny(problems.errors().stream().map(Problem::toString).toList());
    }
}
