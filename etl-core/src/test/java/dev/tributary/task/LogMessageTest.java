package dev.tributary.task;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogMessageTest {
    @Test
    void expandsValuesMasksSecretsAndIndentsEveryLine(@TempDir Path folder) {
        new Project(folder).runPackage("""
                <parameter name="key" default="open-sesame" secret="true"/>
                <variable name="rows" type="int32" value="3"/>
                <log message="rows: ${rows}&#10;key: ${key}"/>
                """).succeeds("  rows: 3", "  key: ***");
    }
}
