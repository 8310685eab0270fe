package dev.tributary.ssis;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.disk.WholeFiles;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.xml.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Converts SSIS projects, writes their packages, and logs the state of each. */
public final class Importer {
    private Importer() {}

    /**
     * Done even if packages have {@code unsupported} elements; failed if some file was refused; invalid if nothing was
     * written. A file that exists with other content is replaced only with {@code overwrite}.
     */
    public static Status run(List<Path> paths, Path target, boolean overwrite, Log log) {
        Map<Path, Tag> results = new TreeMap<>();
        List<String> refusals = new ArrayList<>();
        try {
            for (ProjectFiles files : ProjectFiles.find(paths)) {
                new ProjectConverter(files, refusals).convert(target, results);
            }
            refusals.forEach(log::error);
            write(results, overwrite);
        } catch (Unconvertible refusal) {
            log.error(refusal.reason());
            return Status.INVALID;
        } catch (RunFailure failure) {
            log.error(failure.reason());
            return Status.FAILED;
        } catch (IOException failure) {
            log.error(RunFailure.cannot("import into " + target, failure).reason());
            return Status.FAILED;
        }
        summarise(results, refusals.size(), log);
        return results.isEmpty() ? Status.INVALID : refusals.isEmpty() ? Status.DONE : Status.FAILED;
    }

    private static void write(Map<Path, Tag> results, boolean overwrite) throws IOException {
        Map<Path, byte[]> files = new TreeMap<>();
        for (Map.Entry<Path, Tag> result : results.entrySet()) {
            Path file = result.getKey();
            byte[] text = result.getValue().toXml().getBytes(UTF_8);
            files.put(file, text);
            refuseIf(
                    !overwrite && Files.exists(file) && !Arrays.equals(Files.readAllBytes(file), text),
                    file
                            + " exists and differs, so nothing was written. Import into another folder, or pass --overwrite (-Detl.overwrite in Maven).");
        }
        WholeFiles.write(files);
    }

    private static void summarise(Map<Path, Tag> results, int refused, Log log) {
        int packages = 0;
        int whole = 0;
        List<String> unsupported = new ArrayList<>();
        for (Map.Entry<Path, Tag> result : results.entrySet()) {
            Path file = result.getKey();
            Tag root = result.getValue();
            List<String> notes =
                    root.tree().filter(Tag::isComment).map(Tag::text).distinct().toList();
            if (root.kind().equals("package")) {
                List<Tag> gaps = root.tree()
                        .filter(tag -> tag.kind().equals("unsupported"))
                        .toList();
                log.info(file + ": "
                        + (gaps.isEmpty() ? "converted" : Wording.count(gaps.size(), "unsupported element")));
                gaps.forEach(gap -> unsupported.add(file + ": Unsupported: " + gap.get("was")
                        + (gap.get("name").isEmpty() ? "" : " \"" + gap.get("name") + "\"") + ". " + gap.text()));
                packages++;
                whole += gaps.isEmpty() ? 1 : 0;
            } else if (!notes.isEmpty()) {
                log.info(file + ":");
            }
            notes.forEach(note -> log.info("  " + note));
        }
        // Last, so that the notes do not push them off the screen.
        unsupported.forEach(log::info);
        log.info(Wording.count(packages, "package") + " written: " + whole + " converted, " + (packages - whole)
                + " to finish by hand" + (refused == 0 ? "" : "; " + Wording.count(refused, "file") + " refused"));
    }
}
