package dev.tributary.tools.init;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.ElementBinder.Purpose;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.engine.Job;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.PackageFinder;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.engine.Request;
import dev.tributary.plan.FilePath;
import dev.tributary.problem.Problem;
import dev.tributary.problem.Problems;
import dev.tributary.runtime.Session;
import dev.tributary.xml.Tag;
import dev.tributary.xml.XmlElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a starting package from files or tables. It is checked before it is written, and replaces nothing. */
public final class Init {
    private final Job job;
    private final Session session;
    private final Starter starter;
    private final Path folder;
    private final Path file;
    private final @Nullable XmlElement project;

    private Init(Job job, Session session, InitOptions options, Path folder) {
        this.job = job;
        this.session = session;
        this.folder = folder;
        project = job.finder().projectOf(folder.resolve("new.xml"), folder);
        starter = new Starter(options, project);
        file = folder.resolve(starter.name() + ".xml");
    }

    public static Outcome write(Request request, InitOptions options, Log log) {
        return Job.open(request, true, withoutInfo(log), job -> {
            Session session = job.session();
            try {
                Problems problems = job.problems();
                Init init = new Init(
                        job,
                        session,
                        options,
                        request.baseDirectory().resolve(options.folder()).normalize());
                refuseErrors(problems);
                init.refuseToReplace();
                init.refusePasswordIn(options.login().url());
                init.write();
                log.info("Wrote " + job.finder().shown(init.file));
                return Status.DONE;
            } catch (Mistake mistake) {
                mistake.messages().forEach(session.log()::error);
            } catch (InvalidPathException invalid) {
                session.log().error(FilePath.explain(invalid));
            }
            return Status.INVALID;
        });
    }

    /** A source is read several times, and would say each time what it passes over. */
    private static Log withoutInfo(Log log) {
        return new Log() {
            @Override
            public void info(String line) {}

            @Override
            public void warning(String line) {
                log.warning(line);
            }

            @Override
            public void error(String line) {
                log.error(line);
            }

            @Override
            public boolean status(String line) {
                return log.status(line);
            }
        };
    }

    private void refuseToReplace() {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Mistake(
                    job.finder().shown(file)
                            + " is already there, and is left as it is. Choose another folder, or another name with --name (-Detl.name in Maven).");
        }
    }

    /** Checking a connection makes secrets of the passwords in its URL. */
    private void refusePasswordIn(@Nullable String url) {
        if (url != null) {
            bind(starter.head(false), null, Purpose.VALIDATE);
            if (!session.secrets().hide(url).equals(url)) {
                throw new Mistake(
                        "the URL holds a password, which would be written into the package. Put it in an environment variable, and name that with --password-env (-Detl.passwordEnv in Maven).");
            }
        }
    }

    private void write() {
        List<String> remarks = new ArrayList<>();
        Tag draft = starter.draft(bind(starter.head(true), project, Purpose.RUN), remarks::add);
        bind(draft, project, Purpose.VALIDATE);
        try {
            Files.createDirectories(Files.isDirectory(folder) ? folder.toRealPath() : folder);
            Files.writeString(file, draft.set("xmlns", PackageFinder.NAMESPACE).toXml(), StandardOpenOption.CREATE_NEW);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + job.finder().shown(file), failure);
        }
        remarks.forEach(session.log()::warning);
    }

    private ElementBinder bind(Tag draft, @Nullable XmlElement shared, Purpose purpose) {
        XmlElement root = draft.toElement(Position.of(job.finder().shown(file)));
        Problems problems = new Problems();
        ElementBinder binder = job.binder(root, job.newScope(), problems, purpose);
        job.bind(new Found(file, folder, starter.name(), true, root, shared), binder);
        refuseErrors(problems);
        return binder;
    }

    private static void refuseErrors(Problems problems) {
        Mistake.throwIfAny(problems.errors().stream().map(Problem::toString).toList());
    }
}
