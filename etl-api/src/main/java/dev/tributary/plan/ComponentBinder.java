package dev.tributary.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.XmlElement;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Binder} within a data flow. */
public final class ComponentBinder extends Binder {
    private final Map<Input, Port> ports;
    private final FlowFiles files;
    private final XmlElement element;
    private final List<Serializable> findings = new ArrayList<>();
    private int recalled;

    ComponentBinder(XmlElement element, Binder flow, Map<Input, Port> ports, FlowFiles files) {
        super(element, flow);
        this.element = element;
        this.ports = ports;
        this.files = files;
    }

    /** The stream that one of the component's attributes names. */
    public Port resolve(Input input) {
        return requireNonNull(ports.get(input));
    }

    /** Looks at a file or a server. A task that binds the component again is told what was found, and does not look. */
    @SuppressWarnings("unchecked")
    public <T extends Serializable> List<T> inspect(Supplier<List<T>> look) {
        if (recalled == findings.size()) {
            findings.add(new ArrayList<>(look.get()));
        }
        return (List<T>) findings.get(recalled++);
    }

    List<Serializable> findings() {
        return findings;
    }

    void recall(List<Serializable> found) {
        findings.addAll(found);
    }

    /** The file at a path, which no other component of the flow may write. */
    public Path claim(FilePath path) {
        Path file = environment().folder().resolve(path);
        refuseRival(files.claim(FilePath.identity(file), element), path.toString(), "file");
        return file;
    }

    /** A file that components of this kind share, each writing a part of its own, such as a sheet. */
    public Path claim(FilePath path, String kindOfPart, String part) {
        Path file = environment().folder().resolve(path);
        Path identity = FilePath.identity(file);
        XmlElement other = files.claim(identity, element);
        refuseRival(other == null || other.name().equals(element.name()) ? null : other, path.toString(), "file");
        Path partIdentity = identity.resolve(
                HexFormat.of().formatHex(part.toLowerCase(Locale.ROOT).getBytes(UTF_8)));
        refuseRival(
                files.claim(partIdentity, element),
                "the " + kindOfPart + " " + Wording.quoted(part) + " of " + path,
                kindOfPart);
        return file;
    }

    /** Says what its {@link Component#outputFile} will hold, for {@link #promised}. */
    public void promise(Object content) {
        files.describe(this, content);
    }

    @Override
    public Glob glob(FilePath path) {
        Glob glob = super.glob(path);
        files.reads(this, glob);
        return glob;
    }

    private void refuseRival(@Nullable XmlElement other, String what, String kind) {
        if (other != null) {
            error(what + " is also written by the " + other.label() + " on line "
                    + other.position().line() + ", and one would replace the other. Give each its own " + kind + ".");
        }
    }
}
