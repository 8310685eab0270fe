package dev.tributary.report;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.xml.XmlElement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Every text from a package or its data passes here first, since a secret that is cut or escaped cannot be found. */
final class Censor {
    /** An extension may take a credential without registering it. */
    private static final Pattern CREDENTIAL = Pattern.compile("password|secret|token|api-key");

    private final Secrets secrets;

    Censor(Secrets secrets) {
        this.secrets = secrets;
    }

    String hide(String text) {
        return secrets.hide(text);
    }

    /** As they are written, so a parameter shows by its name and not by its value. */
    Map<String, String> attributesOf(XmlElement element) {
        Map<String, String> shown = new LinkedHashMap<>();
        element.attributes()
                .forEach((name, value) ->
                        shown.put(name, CREDENTIAL.matcher(name).find() ? "***" : hide(value)));
        shown.remove("name");
        return shown;
    }
}
