package dev.tributary.ssis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Imports damaged copies of a package that a test has run. Each must be converted or refused, in words for a user. */
final class DamagedCopies {
    private static final int COPIES = Integer.getInteger("fuzz.count", 6);
    private static final List<String> VALUES = List.of(
            "",
            " ",
            "0",
            "-1",
            "1",
            "2",
            "7",
            "99",
            "2147483647",
            "99999999999",
            "1e9",
            "True",
            "False",
            "x",
            "#{}",
            "#1",
            "@[",
            "@[User::x]",
            "?",
            "(",
            "[",
            "\\",
            "$1",
            "${x}",
            "a.b.c",
            "--",
            "&#10;",
            "_x0000_",
            "_xD800_",
            "&lt;",
            "😀",
            ";=",
            "{");
    private static final Pattern VALUE =
            Pattern.compile("(?<==')[^'<]*(?=')|(?<==\")[^\"<]*(?=\")|(?<=>)[^<>\\s][^<>]*(?=<)");
    private static final Pattern PART =
            Pattern.compile(" [\\w:]+=('[^'<]*'|\"[^\"<]*\")|<[^<>]*/>|<([\\w:]+)[^<>]*>[^<>]*</\\2>");
    private static final Pattern BRANCH = Pattern.compile("(?s)(?=(<([\\w:]+)(?: [^<>]*)?(?<!/)>.*?</\\2>))");

    private DamagedCopies() {}

    static void check(String dtsx, Path folder) throws IOException {
        Random random = new Random(dtsx.hashCode() + Long.getLong("fuzz.from", 0));
        for (int copy = 0; copy < COPIES; copy++) {
            StringBuilder damaged = new StringBuilder(dtsx);
            List<String> changes = Stream.generate(() -> damage(damaged, random))
                    .limit(1 + random.nextInt(3))
                    .toList();
            Migration migration =
                    new Migration(folder.resolve("copy" + copy)).write("ssis/Test.dtsx", damaged.toString());
            try {
                if (migration.importAll() == Status.DONE) {
                    migration.lines.clear();
                    migration.validate();
                    assertThat(migration.lines)
                            .as("%s", changes)
                            .noneMatch(line -> line.contains("This is a bug") || line.contains("not well-formed"));
                }
            } catch (RuntimeException | StackOverflowError bug) {
                throw new AssertionError(changes + " gave " + bug, bug);
            }
        }
    }

    /** Returns what it did. */
    private static String damage(StringBuilder xml, Random random) {
        Pattern kind = List.of(VALUE, VALUE, VALUE, PART, PART, BRANCH).get(random.nextInt(6));
        List<MatchResult> places = kind.matcher(xml.toString()).results().toList();
        if (places.isEmpty()) {
            return "";
        }
        MatchResult place = places.get(random.nextInt(places.size()));
        String old = place.group(kind.equals(BRANCH) ? 1 : 0);
        String odd = VALUES.get(random.nextInt(VALUES.size()));
        int cut = random.nextInt(old.length() + 1);
        List<String> choices = kind.equals(VALUE)
                ? List.of(
                        odd,
                        odd,
                        old.substring(0, cut),
                        old.substring(0, cut) + odd + old.substring(cut),
                        places.get(random.nextInt(places.size())).group())
                : List.of("", old.startsWith("<") ? old + old : "");
        String changed = choices.get(random.nextInt(choices.size()));
        String before = xml.substring(Math.max(0, place.start() - 40), place.start());
        xml.replace(place.start(), place.start() + old.length(), changed);
        return before + "«" + old + "» became «" + changed + "»";
    }
}
