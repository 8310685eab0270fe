package dev.tributary.plan;

import dev.tributary.data.Type;
import dev.tributary.data.Values;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.Declaration;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Expander;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters, variables and connections that an element can name. */
public final class Scope implements Expander {
    private static final String ENVIRONMENT = "env.";

    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final Map<String, Declaration<Connection>> connections = new LinkedHashMap<>();
    private final Map<String, String> environment;

    /** {@code text} is null for NULL. A value that is not {@code known} will be by the time it is used in a run. */
    public record Variable(Type type, @Nullable Expanded text, boolean known, boolean assignable) {
        public static Variable constant(Type type, String text) {
            return new Variable(type, Expanded.of(text), true, false);
        }

        public static Variable unknown(Type type) {
            return new Variable(type, null, false, false);
        }

        /** As {@link dev.tributary.data.Values#get} gives it. */
        public @Nullable Object value() {
            try {
                return text == null ? null : new TextParser(type, TextStyle.PLAIN).read(text.text());
            } catch (BadValue unchecked) {
                throw new IllegalStateException("a variable was set to text of another type", unchecked);
            }
        }
    }

    public Scope(Map<String, String> environment) {
        this.environment = environment;
    }

    public Scope copy() {
        Scope copy = new Scope(environment);
        copy.variables.putAll(variables);
        copy.connections.putAll(connections);
        return copy;
    }

    /** Declares a variable, or gives one a new value. */
    public void put(String name, Variable variable) {
        variables.put(name, variable);
    }

    /** The type of a variable that a task may set. */
    public Type typeToAssign(String name) {
        if (!variable(name).assignable) {
            throw new Mistake(
                    "\"" + name + "\" is set from outside, and no task may change it. Declare a <variable> for that.");
        }
        return variable(name).type;
    }

    /** Sets a variable to a value as {@link Values#append} takes it. */
    public void assign(String name, @Nullable Object value) throws BadValue {
        Type type = typeToAssign(name);
        VectorBuilder one = new VectorBuilder(1);
        Values.append(type, value, one);
        put(
                name,
                new Variable(
                        type,
                        value == null
                                ? null
                                : Expanded.of(TextFormatter.of(type).toString(one.build(), 0)),
                        true,
                        true));
    }

    public boolean hasVariable(String name) {
        return variables.containsKey(name);
    }

    public Variable variable(String name) {
        Variable variable = variables.get(name);
        if (variable == null) {
            String fix = Wording.nearest(name, variables.keySet()).isPresent()
                    ? Wording.suggest(name, variables.keySet())
                    : "Declare it with <parameter name=\"" + name + "\"/>.";
            throw new Mistake("there is no parameter or variable \"" + name + "\". " + fix);
        }
        return variable;
    }

    /** Returns false if the name is taken. */
    public boolean addConnection(String name, Declaration<Connection> connection) {
        return connections.putIfAbsent(name, connection) == null;
    }

    Declaration<Connection> connection(String name) {
        Declaration<Connection> connection = connections.get(name);
        if (connection == null) {
            throw new Mistake(
                    "there is no connection \"" + name + "\". " + Wording.suggest(name, connections.keySet()));
        }
        return connection;
    }

    @Override
    public @Nullable Expanded valueOf(String name) {
        if (name.startsWith(ENVIRONMENT)) {
            String key = name.substring(ENVIRONMENT.length());
            String value = environment.get(key);
            if (value == null) {
                throw new Mistake("the environment variable " + key + " is not set. Set it, or use a parameter.");
            }
            return Expanded.of(value);
        }
        Variable variable = variable(name);
        if (variable.known && variable.text == null) {
            throw new Mistake("${" + name + "} is NULL, so it has no text. Give it a value first.");
        }
        return variable.text;
    }
}
