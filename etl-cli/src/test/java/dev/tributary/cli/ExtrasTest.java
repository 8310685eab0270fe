package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtrasTest {
    private static final Extras.Option COLOUR = new Extras.Option("colour", "NAME", "Paints it.");

    private final Terminal terminal = new Terminal(new Extras(List.of(COLOUR), values -> {
        throw new Mistake("there is no paint for " + values.apply(COLOUR) + ".");
    }));

    @ParameterizedTest
    @ValueSource(strings = {"--help", "-h", "run --help", "run -help", "init -h", "run --colour red --help"})
    void everyHelpListsThemAmongTheOptions(String line) {
        assertThat(terminal.etl(line.split(" "))).isZero();
        assertThat(terminal.out()).containsSubsequence("--colour NAME", "Paints it.", "Exit status");
    }

    @Test
    void theirMistakeIsStatusTwoAndNothingRuns(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("p.xml"), "<package><log message='ran'/></package>");

        assertThat(terminal.etl("run", "--colour", "red", file.toString(), "--colour=blue"))
                .isEqualTo(2);
        assertThat(terminal.err()).contains("etl run: there is no paint for [red, blue].");
        assertThat(terminal.out()).isEmpty();
    }
}
