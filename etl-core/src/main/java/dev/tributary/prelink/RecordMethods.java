package dev.tributary.prelink;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's {@code equals} and {@code hashCode}, as {@link java.lang.runtime.ObjectMethods} would make them. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private RecordMethods() {}

    static boolean suits(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") && !site.name.equals("toString");
    }

    /** Adds a static method that does the site's work, and returns a call of it. */
    static MethodInsnNode add(InvokeDynamicInsnNode site, ClassNode record) {
        MethodNode method = new MethodNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                site.name + "$record",
                site.desc,
                null,
                null);
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        // The getters follow the class and the components' names.
        List<Handle> fields =
                Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        if (site.name.equals("equals")) {
            writeEquals(code, Type.getObjectType(record.name), fields);
        } else {
            writeHashCode(code, Type.getObjectType(record.name), fields);
        }
        record.methods.add(method);
        return new MethodInsnNode(Opcodes.INVOKESTATIC, record.name, method.name, method.desc);
    }

    private static void writeEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label same = code.newLabel();
        Label different = code.newLabel();
        code.loadArgs();
        code.ifCmp(record, GeneratorAdapter.EQ, same);
        code.loadArg(1);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadArg(0);
            code.getField(record, field.getName(), type);
            code.loadArg(1);
            code.checkCast(record);
            code.getField(record, field.getName(), type);
            if (Primitives.includes(type)) {
                code.invokeStatic(
                        Primitives.boxOf(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, different);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            }
        }
        returnAt(code, same, true);
        returnAt(code, different, false);
    }

    private static void returnAt(GeneratorAdapter code, Label label, boolean result) {
        code.mark(label);
        Type[] arguments = code.getArgumentTypes();
        code.visitFrame(
                Opcodes.F_NEW,
                2,
                new Object[] {arguments[0].getInternalName(), arguments[1].getInternalName()},
                0,
                new Object[0]);
        code.push(result);
        code.returnValue();
    }

    private static void writeHashCode(GeneratorAdapter code, Type record, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadArg(0);
            code.getField(record, field.getName(), type);
            if (Primitives.includes(type)) {
                code.invokeStatic(Primitives.boxOf(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }
}
