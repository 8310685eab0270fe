package dev.tributary.binding.script;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Named;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;

/** What a script has as a task and as a component. */
public record ScriptOptions(
        @Doc("The full name of a public class on the project's class path.") @Named("class") @Fixed
        String className,

        @Doc("Settings for the class.") List<Setting> arguments) {
    @Element("argument")
    public record Setting(
            @Doc("The name that the script asks for.") @Fixed
            String name,

            @Doc("Its value.") Expanded value) {}

    public ScriptOptions {
        if (arguments.stream().map(Setting::name).distinct().count() < arguments.size()) {
            throw new Mistake("two arguments have one name. Remove one.");
        }
    }

    /** Checks the class, without running any of its code. */
    public <T> void check(Class<T> kind, Binder binder) {
        if (binder.environment().classLoader() instanceof UnbuiltClasses) {
            binder.unchecked("class " + className + ", which is compiled later.");
        } else {
            binder.attempt(() -> constructor(kind, binder.environment().classLoader()));
        }
    }

    <T> Constructor<? extends T> constructor(Class<T> kind, ClassLoader loader) {
        try {
            Class<?> found = Class.forName(className.strip(), false, loader);
            if (!kind.isAssignableFrom(found)) {
                throw new Mistake("class " + className + " is not a " + kind.getSimpleName() + ". Have it implement "
                        + kind.getName() + ".");
            }
            if (!Modifier.isPublic(found.getModifiers()) || Modifier.isAbstract(found.getModifiers())) {
                throw new Mistake(
                        "class " + className + " cannot be made from outside. Make it public, and not abstract.");
            }
            return found.asSubclass(kind).getConstructor();
        } catch (ClassNotFoundException missing) {
            throw new Mistake(
                    "there is no class " + className
                            + ". Check its full name, with $ before a nested class. In Maven, compile first, as mvn verify does; on the command line, pass --classpath.");
        } catch (NoSuchMethodException missing) {
            throw new Mistake("class " + className + " has no public constructor without parameters. Add one.");
        } catch (LinkageError broken) {
            throw new Mistake("class " + className + " cannot be loaded: " + broken
                    + ". Check its dependencies, and the Java version that it was compiled for.");
        }
    }
}
