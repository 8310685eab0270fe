package dev.tributary.tools.test;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Holds what a package did against what its test expects. */
public final class Checks {
    private final TestFile test;
    private final Stage stage;
    private final List<String> mismatches = new ArrayList<>();

    private Checks(TestFile test, Stage stage) {
        this.test = test;
        this.stage = stage;
    }

    /** The lines that describe every mismatch. {@code failures} are the messages with which the package failed. */
    public static List<String> of(
            TestFile test, Stage stage, List<String> failures, ElementBinder root, Session session) {
        Checks checks = new Checks(test, stage);
        // After a failure that nobody expected, the rest would only say that nothing was done.
        if (checks.endedAsExpected(failures) || failures.isEmpty()) {
            checks.checkResults(root, session);
        }
        return checks.mismatches;
    }

    private boolean endedAsExpected(List<String> failures) {
        TestFile.ExpectFailure expected = test.failure();
        if (expected == null) {
            failures.forEach(failure -> mismatches.add("the package failed: " + failure));
            if (failures.stream().anyMatch(failure -> failure.matches("(?s).*no (such )?file.*"))) {
                mismatches.add("A test sees only the files that it gives. Add a <given>, a <file> or a <copy>.");
            }
            return failures.isEmpty();
        }
        if (failures.stream().anyMatch(failure -> Block.holds(failure, expected.text()))) {
            return true;
        }
        mismatches.add(expected.position() + " expect-failure: expected "
                + Wording.quoted(expected.text().strip())
                + (failures.isEmpty() ? ", but the package succeeded" : ", but the package failed with:"));
        failures.forEach(failure -> mismatches.add("  " + failure));
        return false;
    }

    private void checkResults(ElementBinder root, Session session) {
        Secrets secrets = session.secrets();
        for (Stage.Watched one : stage.watched) {
            check(
                    one.expectation().position(),
                    "expect at " + Wording.quoted(one.expectation().at()),
                    () -> one.rows().differences(secrets));
        }
        test.tables().forEach(one -> check(one.position(), "expect-table", () -> one.differences(root, session)));
        test.outputs().forEach(one -> check(one.position(), "expect-file", () -> one.differences(root, secrets)));
        test.variables()
                .forEach(one -> check(
                        one.position(), "expect-variable \"" + one.name() + "\"", () -> one.differences(root.scope())));
        test.mails().forEach(one -> check(one.position(), "expect-mail", () -> one.differences(stage.sent)));
        test.programs().forEach(one -> check(one.position(), "program \"" + one.name() + "\"", () -> differences(one)));
    }

    private List<String> differences(TestFile.Program program) {
        List<String> runs = stage.commands.stream()
                .filter(command -> command.get(0).equals(program.name()))
                .map(command -> command.get(1))
                .toList();
        return program.arguments() == null || runs.contains(program.arguments())
                ? List.of()
                : List.of("expected a run with " + Wording.quoted(program.arguments()) + ", but it was "
                        + (runs.isEmpty()
                                ? "not run"
                                : "run with "
                                        + Wording.list(runs.stream()
                                                .map(Wording::quoted)
                                                .toList())));
    }

    private void check(Position element, String label, Supplier<List<String>> differences) {
        List<String> lines = stage.attempt(element, label, differences);
        if (lines != null && !lines.isEmpty()) {
            mismatches.add(element + " " + label + ": " + lines.get(0));
            lines.stream().skip(1).forEach(line -> mismatches.add("  " + line));
        }
    }
}
