package dev.tributary.fault;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/** Runs a project's package.xml in other JVMs, and sends each SIGKILL at a random moment of its work. */
final class RandomKills {
    private static final long STEP_MILLIS = 2;

    private final Project project;
    private final Random random;

    /** A guess at how long the work takes, which grows when a run outlives it and shrinks when one does not. */
    private double millis = 1000;

    private int killed;

    RandomKills(Project project, Random random) {
        this.project = project;
        this.random = random;
    }

    /** Returns whether the run was killed. One that ended first must have succeeded. */
    boolean run() throws IOException, InterruptedException {
        try (Forked run = Forked.brief(project, Path.of("package.xml"))) {
            run.until("it has begun", () -> !run.log().isEmpty());
            long deadline = System.nanoTime() + (long) (random.nextDouble() * millis * 1e6);
            while (run.isAlive() && System.nanoTime() - deadline < 0) {
                Thread.sleep(STEP_MILLIS);
            }
            if (run.isAlive()) {
                killed++;
                millis *= 1.05;
                return true;
            }
            run.result().succeeds();
            millis *= 0.8;
            return false;
        }
    }

    int killed() {
        return killed;
    }
}
