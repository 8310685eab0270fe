package dev.tributary.testing;

import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;
import dev.tributary.script.ScriptContext;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.io.IOException;
import java.nio.file.Files;

/**
 * A script that holds a run at a known point until the test opens it, or the run is cancelled. It speaks through files in
 * the project's folder, so the run may be another process.
 */
public final class Gate implements TaskScript, RowScript {
    private ScriptContext context;
    private long rowsToGo;

    /** As a task. */
    public static String task(String name) {
        return afterRows(name, 0);
    }

    /** As a component, which passes its rows on. */
    public static String afterRows(String name, long rows) {
        return "<script name='%1$s' class='%2$s'><argument name='gate' value='%1$s'/><argument name='rows' value='%3$d'/></script>"
                .formatted(name, Gate.class.getName(), rows);
    }

    public static boolean isReached(Project project, String name) {
        return Files.exists(project.folder().resolve("gates/" + name + ".reached"));
    }

    public static void open(Project project, String name) {
        project.write("gates/" + name + ".open", "");
    }

    @Override
    public void run(TaskContext task) throws IOException, InterruptedException {
        hold(task);
    }

    @Override
    public void start(ScriptContext flow) {
        context = flow;
        rowsToGo = Long.parseLong(flow.argument("rows"));
    }

    @Override
    public void process(Row row, Output out) throws IOException, InterruptedException {
        if (rowsToGo-- == 0) {
            hold(context);
        }
        out.add();
    }

    private static void hold(ScriptContext context) throws IOException, InterruptedException {
        String gate = "gates/" + context.argument("gate");
        Files.createDirectories(context.resolve("gates"));
        Files.writeString(context.resolve(gate + ".reached"), "");
        while (!Files.exists(context.resolve(gate + ".open"))) {
            Thread.sleep(5);
        }
    }
}
