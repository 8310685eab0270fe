package dev.tributary.data;

/** A column of a stream. A required column is never NULL. */
public record Column(String name, Type type, boolean required) {
    public Column(String name, Type type) {
        this(name, type, false);
    }

    public Column named(String newName) {
        return new Column(newName, type, required);
    }

    public Column nullable() {
        return new Column(name, type, false);
    }

    public boolean isNamed(String other) {
        return name.equalsIgnoreCase(other);
    }
}
