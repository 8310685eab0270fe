package dev.tributary.binding.script;

/** The class loader of a validation that comes before the project is compiled, when a missing class is no mistake. */
public final class UnbuiltClasses extends ClassLoader {
    public UnbuiltClasses(ClassLoader parent) {
        super(parent);
    }
}
