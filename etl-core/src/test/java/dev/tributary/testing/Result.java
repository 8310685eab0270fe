package dev.tributary.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Outcome.Status;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Function;

/** How a request ended, and all that it logged. Each check returns the result, and takes phrases that the log must have. */
public record Result(Status status, List<String> errors, String log) {
    public static Result of(Function<Log, Outcome> request) {
        StringWriter lines = new StringWriter();
        Outcome outcome = request.apply(Log.to(line -> lines.write(line + "\n")));
        return new Result(outcome.status(), outcome.errors(), lines.toString());
    }

    public Result succeeds(String... phrases) {
        return ends(Status.DONE, phrases);
    }

    public Result fails(String... phrases) {
        return ends(Status.FAILED, phrases);
    }

    public Result isInvalid(String... phrases) {
        return ends(Status.INVALID, phrases);
    }

    private Result ends(Status expected, String... phrases) {
        assertThat(status).as(log).isEqualTo(expected);
        assertThat(log).doesNotContain("\n\tat ");
        for (String phrase : phrases) {
            assertThat(log).contains(phrase);
        }
        return this;
    }
}
