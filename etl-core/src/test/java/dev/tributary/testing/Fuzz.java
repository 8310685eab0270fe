package dev.tributary.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tries many seeds, and then reports one failure of each kind. */
public final class Fuzz {
    private static final Pattern UNCLEAR = Pattern.compile(
            "This is a bug|\n\tat |\\w(Exception|Error)\\b|heap is too small|Java stack|: null\\.?(\n|$)");

    public interface Case {
        void run(Dice dice, Project project) throws Exception;
    }

    private Fuzz() {}

    /** Each case has an empty project of its own. */
    public static void run(int count, Case check) {
        Map<String, String> failures = new LinkedHashMap<>();
        Dice.seeds(count).forEach(seed -> {
            try (Project project = Project.temporary()) {
                check.run(new Dice(seed), project);
            } catch (Exception | AssertionError failure) {
                String told = failure instanceof AssertionError
                        ? failure.getMessage()
                        : ExceptionUtils.getStackTrace(failure);
                failures.putIfAbsent(kindOf(told), "-Dfuzz.from=" + seed + " -Dfuzz.count=1: " + told + "\n");
            }
        });
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.size() + " kinds of failure\n" + String.join("\n", failures.values()));
        }
    }

    private static String kindOf(String told) {
        return told.lines()
                .filter(line -> line.contains("at dev.tributary."))
                .findFirst()
                .orElseGet(() -> told.strip().lines().findFirst().orElse("").replaceAll("\\d+|\".*\"", ""));
    }

    /** It worked, or else it said why not in words for a user. */
    public static Result isClear(Result result, String input) {
        Matcher unclear = UNCLEAR.matcher(result.log());
        if (unclear.find()) {
            String from = result.log().substring(result.log().lastIndexOf('\n', unclear.start()) + 1);
            throw new AssertionError(String.join("\n", from.lines().limit(8).toList()) + "\nfrom " + input);
        }
        assertThat(result.status() == Status.DONE || !result.errors().isEmpty())
                .as("a message for %s", input)
                .isTrue();
        return result;
    }
}
