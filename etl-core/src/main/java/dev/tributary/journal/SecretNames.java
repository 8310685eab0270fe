package dev.tributary.journal;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.xml.XmlElement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which values of a package's variables must not be stored, even before they have been used as secrets. */
public final class SecretNames {
    private final Set<String> names = new HashSet<>();
    private final Secrets secrets;
    private final List<String> ofEnvironment;
    /** The package asks for these to be stored, so nothing is guessed of them. */
    private final List<String> kept;

    /** Finds the variables that these elements, or any within them, give as a password or the like. */
    public SecretNames(XmlElement root, Assignments scope, Secrets secrets) {
        this.secrets = secrets;
        ofEnvironment = scope.secretsOfEnvironment();
        kept = root.children().stream()
                .filter(child -> "true".equals(child.attributes().get("keep")))
                .map(child -> child.attributes().getOrDefault("name", ""))
                .toList();
        Stream.concat(Stream.of(root), scope.connections().stream())
                .flatMap(TaskKeys::andThoseInside)
                .forEach(element -> element.attributes().forEach((name, value) -> {
                    if (value.contains("${")) {
                        look(name.equals("value") ? element.attributes().getOrDefault("name", "") : name, value);
                    }
                }));
    }

    private void look(String attribute, String value) {
        Matcher reference = Pattern.compile("([^\\s;&?{}]*)\\$\\{([^}:]+)").matcher(value);
        while (reference.find()) {
            if (Secrets.seemsToBeOne(attribute, reference.group(1))) {
                names.add(reference.group(2));
            }
        }
    }

    public boolean isOne(String variable, String text) {
        return names.contains(variable)
                || !secrets.hide(text).equals(text)
                || ofEnvironment.stream().anyMatch(text::contains);
    }

    /** The same, with a guess from the name and the text. */
    boolean mayBeOne(String variable, Type type, @Nullable String text) {
        return text != null
                && (isOne(variable, text)
                        || (type.kind() == Type.Kind.STRING
                                && !kept.contains(variable)
                                && Secrets.seemsToBeOne(variable, text)));
    }
}
