package dev.tributary.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Runs commands, and keeps what they print. */
final class Terminal {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Extras extras;

    Terminal() {
        this(Extras.NONE);
    }

    Terminal(Extras extras) {
        this.extras = extras;
    }

    int etl(String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        if (all.indexOf("run") == 0) {
            // The working folder is the module's.
            all.add(1, "--state=target/etl-state");
        }
        return Etl.execute(
                all, extras, ConsoleLog.of(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8)));
    }

    String out() {
        return out.toString(UTF_8);
    }

    String err() {
        return err.toString(UTF_8);
    }
}
