package dev.tributary.plan;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Binder} within a data flow. */
public abstract class ComponentBinder extends Binder {
    protected ComponentBinder() {}

    /** The stream that one of the component's attributes names. */
    public abstract Port resolve(Input input);

    /** Looks at a file or a server. A task that binds the component again is told what was found, and does not look. */
    public abstract <T extends Serializable> List<T> inspect(Supplier<List<T>> look);

    /** The file at a path, which no other component of the flow may write. */
    public abstract Path claim(FilePath path);

    /** A file that components of this kind share, each writing a part of its own, such as a sheet. */
    public abstract Path claim(FilePath path, String kindOfPart, String part);

    /** Says what its {@link Component#outputFile} will hold, for {@link #promised}. */
    public abstract void promise(Object content);

    /** At validation, what the earlier task that will write a file has said of it. */
    public abstract <T> @Nullable T promised(FilePath path, Class<T> kind);
}
