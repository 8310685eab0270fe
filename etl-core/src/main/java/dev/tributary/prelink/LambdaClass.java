package dev.tributary.prelink;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory#metafactory} would make for a lambda or a method reference. */
final class LambdaClass {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String FACTORY = "lambda$of";
    private static final String ONLY = "ONLY";
    private static final Map<Integer, Integer> CALLS = Map.of(
            Opcodes.H_INVOKESTATIC,
            Opcodes.INVOKESTATIC,
            Opcodes.H_INVOKEVIRTUAL,
            Opcodes.INVOKEVIRTUAL,
            Opcodes.H_INVOKEINTERFACE,
            Opcodes.INVOKEINTERFACE,
            Opcodes.H_NEWINVOKESPECIAL,
            Opcodes.INVOKESPECIAL);

    final ClassNode type = new ClassNode();
    private final InvokeDynamicInsnNode site;
    private final Type self;
    private final Type[] captured;
    private final Method constructor;

    /** One that is serializable or needs bridges has another bootstrap method. */
    static boolean suits(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                && site.bsm.getName().equals("metafactory")
                && CALLS.containsKey(((Handle) site.bsmArgs[1]).getTag());
    }

    LambdaClass(InvokeDynamicInsnNode site, String name, ClassNode host) {
        this.site = site;
        self = Type.getObjectType(name);
        captured = Type.getArgumentTypes(site.desc);
        constructor = new Method("<init>", Type.VOID_TYPE, captured);
        String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
        type.visit(
                host.version,
                ACC_FINAL | ACC_SYNTHETIC | Opcodes.ACC_SUPER,
                name,
                null,
                OBJECT.getInternalName(),
                interfaces);
        type.visitNestHost(host.name);
        addConstructor();
        addFactory();
        addInterfaceMethod((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
    }

    MethodInsnNode factoryCall() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, type.name, FACTORY, site.desc);
    }

    private void addConstructor() {
        GeneratorAdapter code = add(ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int index = 0; index < captured.length; index++) {
            type.visitField(ACC_PRIVATE | ACC_FINAL, fieldOf(index), captured[index].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(index);
            code.putField(self, fieldOf(index), captured[index]);
        }
        code.returnValue();
    }

    /** A lambda that captures nothing is made once. */
    private void addFactory() {
        GeneratorAdapter factory = add(ACC_STATIC, new Method(FACTORY, site.desc));
        if (captured.length > 0) {
            construct(factory);
        } else {
            type.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, ONLY, self.getDescriptor(), null, null);
            GeneratorAdapter initializer = add(ACC_STATIC, Method.getMethod("void <clinit>()"));
            construct(initializer);
            initializer.putStatic(self, ONLY, self);
            initializer.returnValue();
            factory.getStatic(self, ONLY, self);
        }
        factory.returnValue();
    }

    private void construct(GeneratorAdapter code) {
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
    }

    /** {@code erased} is the method as the interface declares it, and {@code actual} has this site's type arguments. */
    private void addInterfaceMethod(Type erased, Handle body, Type actual) {
        GeneratorAdapter code = add(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type owner = Type.getObjectType(body.getOwner());
        Type result = Type.getReturnType(body.getDesc());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
        } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
            wanted.add(0, owner);
        }
        for (int index = 0; index < captured.length; index++) {
            code.loadThis();
            code.getField(self, fieldOf(index), captured[index]);
        }
        for (int index = 0; index < erased.getArgumentCount(); index++) {
            code.loadArg(index);
            convert(code, erased.getArgumentTypes()[index], actual.getArgumentTypes()[index]);
            convert(code, actual.getArgumentTypes()[index], wanted.get(captured.length + index));
        }
        code.visitMethodInsn(
                requireNonNull(CALLS.get(body.getTag())),
                body.getOwner(),
                body.getName(),
                body.getDesc(),
                body.isInterface());
        // A result that is not wanted may stay on the stack.
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (Primitives.includes(from) && Primitives.includes(to)) {
            code.cast(from, to);
        } else if (Primitives.includes(from)) {
            code.valueOf(from);
        } else if (Primitives.includes(to)) {
            Type unboxed = Primitives.inside(from).orElse(to);
            code.unbox(unboxed);
            code.cast(unboxed, to);
        } else {
            code.checkCast(to);
        }
    }

    private GeneratorAdapter add(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, type);
    }

    private static String fieldOf(int index) {
        return "captured" + index;
    }
}
