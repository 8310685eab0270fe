package com.example;

import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.io.IOException;
import java.nio.file.Files;

public class ReadLastNumber implements TaskScript {
    @Override
    public void run(TaskContext context) throws IOException {
        String last = Files.readString(context.resolve(context.argument("file")));
        context.set("next", Long.parseLong(last.strip()) + 1);
    }
}
