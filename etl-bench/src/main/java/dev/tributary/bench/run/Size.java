package dev.tributary.bench.run;

import dev.tributary.bench.data.Scale;

/** The sizes at which a workload can run. */
public enum Size {
    TINY("10 rows"),
    USUAL("usual"),
    LARGE("10 times");

    private final String label;

    Size(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public Scale scale(double usual) {
        return switch (this) {
            case TINY -> Scale.TEN_ROWS;
            case USUAL -> new Scale(usual);
            case LARGE -> new Scale(usual * 10);
        };
    }
}
