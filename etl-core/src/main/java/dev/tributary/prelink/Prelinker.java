package dev.tributary.prelink;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes at build time the code that the JVM would generate at each start: a class for each lambda, and each record's
 * {@code equals} and {@code hashCode}. Generating those takes longer than all the rest of a small job. The classes
 * behave the same with or without this step.
 */
public final class Prelinker {
    private static final String LAMBDA = "$Lambda$";

    private final Path folder;
    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Set<ClassNode> changed = new HashSet<>();

    private Prelinker(Path folder) {
        this.folder = folder;
    }

    /** Rewrites the classes in the folder that is named. Those that are already rewritten stay as they are. */
    public static void main(String[] arguments) throws IOException {
        Prelinker prelinker = new Prelinker(Path.of(arguments[0]));
        prelinker.read();
        prelinker.deleteStaleLambdas();
        prelinker.classes.values().forEach(prelinker::link);
        prelinker.write();
    }

    private void read() throws IOException {
        // The build runs this package from the same folder.
        Path own = folder.resolve(Prelinker.class.getPackageName().replace('.', '/'));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".class") && !own.equals(file.getParent())) {
                    ClassNode type = new ClassNode();
                    new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                    classes.put(type.name, type);
                }
            }
        }
    }

    /** The compiler replaces or removes only the files that it wrote. */
    private void deleteStaleLambdas() throws IOException {
        for (ClassNode type : List.copyOf(classes.values())) {
            if (type.name.contains(LAMBDA)
                    && !membersOf(classes.get(type.nestHostClass)).contains(type.name)) {
                classes.remove(type.name);
                Files.delete(fileOf(type));
            }
        }
    }

    private void link(ClassNode type) {
        for (MethodNode method : List.copyOf(type.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                MethodInsnNode call = instruction instanceof InvokeDynamicInsnNode site ? callFor(site, type) : null;
                if (call != null) {
                    // It takes and leaves the same values, so the method's frames stay true.
                    method.instructions.set(instruction, call);
                    changed.add(type);
                }
            }
        }
    }

    /** Null for a site that is left to the JVM. */
    private @Nullable MethodInsnNode callFor(InvokeDynamicInsnNode site, ClassNode owner) {
        if (!LambdaClass.suits(site)) {
            return RecordMethods.suits(site) ? RecordMethods.add(site, owner) : null;
        }
        // As a member of the nest, it may call the private method that holds the lambda's body.
        ClassNode host = owner.nestHostClass == null ? owner : requireNonNull(classes.get(owner.nestHostClass));
        LambdaClass lambda =
                new LambdaClass(site, owner.name + LAMBDA + membersOf(host).size(), host);
        host.visitNestMember(lambda.type.name);
        changed.add(host);
        changed.add(lambda.type);
        return lambda.factoryCall();
    }

    private void write() throws IOException {
        for (ClassNode type : changed) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(fileOf(type), writer.toByteArray());
        }
    }

    private Path fileOf(ClassNode type) {
        return folder.resolve(type.name + ".class");
    }

    private static List<String> membersOf(@Nullable ClassNode host) {
        return host == null || host.nestMembers == null ? List.of() : host.nestMembers;
    }
}
