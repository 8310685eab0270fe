package dev.tributary.runtime.commit;

/** Work that must be done though the run was cancelled. */
public final class Cleanup {
    private Cleanup() {}

    /** An interrupted thread would have its channels closed under it, and some drivers would swallow the interrupt. */
    public static void run(Runnable work) {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
