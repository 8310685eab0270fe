package dev.tributary.tools.init;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.spec.Expanded;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * A source that names files.
 *
 * @param part what follows {@code #}: a sheet, or the path of XML's rows
 */
record FileSurvey(String path, @Nullable String part) {
    private static final Pattern WITH_PART = Pattern.compile("(?is)(.*?\\.xls[xm]?|.*\\.\\w+(?=#/))#(.+)");

    static FileSurvey parse(String source) {
        Matcher parts = WITH_PART.matcher(source);
        boolean hasPart = parts.matches();
        return new FileSurvey(
                (hasPart ? parts.group(1) : source).replace(File.separatorChar, '/'), hasPart ? parts.group(2) : null);
    }

    /** The name of the sheet or the rows, or else the file's. */
    String title() {
        return part == null ? FilenameUtils.getBaseName(path) : FilenameUtils.getName(part);
    }

    List<Glob.Match> files(Probe probe) {
        return new Glob(
                        FilePath.parse(Expanded.of(path)),
                        probe.binder().environment().folder())
                .atLeastOne();
    }

    Draft draft(Probe probe, String name, InitOptions options) {
        List<Glob.Match> files = files(probe);
        FileKind kind = FileKind.of(files.get(0));
        Draft start = new Draft(kind.name().toLowerCase(Locale.ROOT) + "-source", name).set("path", path);
        return switch (kind) {
            case EXCEL -> new SheetSurvey(probe, files).fill(start, part);
            case XML -> decoded(start, files, options, draft -> new XmlSurvey(probe, files).fill(draft, part));
            case CSV ->
                decoded(
                        start.set("delimiter", options.delimiter()),
                        files,
                        options,
                        new TextSurvey(probe, files)::fill);
        };
    }

    static boolean isAboutEncoding(RunFailure failure) {
        return failure.reason().contains("encoding=");
    }

    /** Surveys the files as they are, and again in another encoding if that is what stops it. */
    private static Draft decoded(
            Draft start, List<Glob.Match> files, InitOptions options, UnaryOperator<Draft> survey) {
        try {
            return survey.apply(start.copy());
        } catch (RunFailure failure) {
            if (options.encoding() != null) {
                return survey.apply(start.set("encoding", options.encoding()));
            }
            if (!isAboutEncoding(failure)) {
                throw failure;
            }
            String advice =
                    " None was found that fits all its words: if it is damaged, correct it, and else give its own as --encoding (-Detl.encoding in Maven).";
            EncodingGuess guess = EncodingGuess.of(files)
                    .orElseThrow(() -> RunFailure.data(failure.position(), failure.reason() + advice));
            if (!guess.words().isEmpty()) {
                start.remarks.add("It is not UTF-8. As " + guess.charset() + " it has "
                        + Wording.quoted(guess.example()) + "; if that is misspelt, correct the encoding.");
            }
            return survey.apply(start.set("encoding", guess.charset()));
        }
    }
}
