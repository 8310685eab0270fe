package dev.tributary.tools.init.replication;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.xml.Tag;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL as someone typed it, with its login taken out. A password in an attribute needs none of a URL's escapes,
 * and so its parameter takes it as it is.
 */
record LoginUrl(String url, @Nullable String user, @Nullable String password) {
    private static final Pattern BEFORE_HOST = Pattern.compile("^(jdbc:[\\w:]+://)([^/:@;?]*)(?::([^;?]*))?@");
    private static final Pattern OF_ORACLE = Pattern.compile("^(jdbc:oracle:\\w+:)([^/@]*)/(.*)@");
    private static final Pattern IN_QUERY = Pattern.compile("(?i)(?<=[?&])(?:password|pwd)=([^&]*)&?");
    private static final Pattern AFTER_SEMICOLON =
            Pattern.compile("(?i);\\s*(?:password|pwd)\\s*=\\s*(?:\\{((?:[^}]|}})*+)}|([^;]*))");

    static LoginUrl parse(String typed) {
        String url = typed.strip();
        Matcher login = BEFORE_HOST.matcher(url);
        if (login.find()) {
            String password = login.group(3) == null ? null : decoded(login.group(3));
            return new LoginUrl(login.replaceFirst("$1"), decoded(login.group(2)), password);
        }
        login = OF_ORACLE.matcher(url);
        if (login.find()) {
            return new LoginUrl(
                    login.replaceFirst("$1@"), login.group(2), login.group(3).replaceFirst("^\"(.*)\"$", "$1"));
        }
        boolean hasQuery = url.split(";", 2)[0].contains("?");
        login = (hasQuery ? IN_QUERY : AFTER_SEMICOLON).matcher(url);
        if (!login.find()) {
            return new LoginUrl(url, null, null);
        }
        String password;
        if (hasQuery) {
            // MariaDB's driver alone takes an option as it is written.
            password = url.startsWith("jdbc:mariadb:")
                    ? login.group(1)
                    : decoded(login.group(1).replace('+', ' '));
        } else {
            password = login.group(1) == null ? login.group(2) : login.group(1).replace("}}", "}");
        }
        return new LoginUrl(login.replaceAll("").replaceFirst("[?&]$", ""), null, password);
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    /** Whether it has a password of its own, and not an empty one or a variable such as {@code ${env.PASSWORD}}. */
    boolean hasSecret() {
        return password != null && !password.matches("(\\$\\{[\\w.-]+})?");
    }

    Tag toConnection(String name) {
        Tag connection =
                new Tag("jdbc-connection").set("name", name).set("url", url).set("user", user);
        return hasSecret() ? connection.setLiteral("password", password) : connection.set("password", password);
    }

    /** A word for its database. */
    String slug() {
        Matcher option = Pattern.compile("(?i)[;?&](?:database|databaseName|db)=([^;&]+)")
                .matcher(url);
        String place = option.find() ? option.group(1) : url.split("[?;]", 2)[0];
        String last = place.replaceFirst(".*[/\\\\:]", "").replaceFirst("\\..*", "");
        return (last.matches("\\p{L}[-\\p{L}\\p{N}_]*") ? last : url.split(":", 3)[1].replaceAll("\\W", ""))
                .toLowerCase(Locale.ROOT);
    }
}
