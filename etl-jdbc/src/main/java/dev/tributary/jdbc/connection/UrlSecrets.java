package dev.tributary.jdbc.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords and tokens in a JDBC URL, which drivers repeat in their messages. */
final class UrlSecrets {
    /** A value ends at the separator that began its option, since it may hold the other one. */
    private static final String NAME = "\\s*[\\w.-]*(?:password\\d?|pwd|secret|token|passphrase|apikey)\\s*=\\s*";

    private static final List<Pattern> FORMS = Stream.of(
                    "[?&]" + NAME + "([^&]*)",
                    ";" + NAME + "([^;]*)",
                    ";" + NAME + "\\{((?:[^}]|}})*+)}",
                    "[(,:]" + NAME + "([^,;)]*)",
                    "//[^/:@;?]*:([^;?]*)@",
                    "^jdbc:oracle:\\w+:[^/@]*/(.*)@")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();

    private UrlSecrets() {}

    static List<String> in(String url) {
        List<String> secrets = new ArrayList<>();
        for (Pattern form : FORMS) {
            form.matcher(url).results().map(found -> found.group(1)).forEach(secret -> {
                secrets.add(secret);
                secrets.add(secret.replace("}}", "}"));
                secrets.add(URLDecoder.decode(secret.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
            });
        }
        return secrets;
    }
}
