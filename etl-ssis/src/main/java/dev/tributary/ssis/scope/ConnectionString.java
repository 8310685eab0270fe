package dev.tributary.ssis.scope;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings of an OLE DB, ADO.NET or ODBC connection string. Providers differ in the case, spaces and underscores
 * of a keyword, so those do not count. It remembers which settings were asked for, so that none is dropped unseen.
 */
final class ConnectionString {
    private static final Pattern SETTING = Pattern.compile(
            "([^=;]+)=\\s*(?:\"((?:[^\"]|\"\")*+)\"|'((?:[^']|'')*+)'|\\{((?:[^}]|}})*+)}(?=\\s*(?:;|$))|([^;]*))");
    /** What ends each kind of quoted value, and is doubled within it. */
    private static final String QUOTES = "\"'}";

    private final Map<String, Setting> settings = new LinkedHashMap<>();
    private final Set<String> asked = new HashSet<>();

    private record Setting(String keyword, String value) {}

    ConnectionString(String text) {
        read(text);
        // The OLE DB provider for ODBC has the driver's own string within its own, and those for SQL Server may too.
        if (get("Provider").matches("(?i)(MSDASQL|SQLOLEDB|SQLNCLI|MSOLEDBSQL).*")) {
            read(get("Extended Properties"));
        }
    }

    private void read(String text) {
        SETTING.matcher(text).results().forEach(found -> put(found.group(1).strip(), valueIn(found)));
    }

    private static String valueIn(MatchResult setting) {
        for (int kind = 0; kind < QUOTES.length(); kind++) {
            String quote = QUOTES.substring(kind, kind + 1);
            if (setting.group(kind + 2) != null) {
                return setting.group(kind + 2).replace(quote + quote, quote).strip();
            }
        }
        return setting.group(5).strip();
    }

    static String plain(String word) {
        return word.replaceAll("[ _-]", "").toLowerCase(Locale.ROOT);
    }

    void put(String keyword, String value) {
        settings.put(plain(keyword), new Setting(keyword, value));
    }

    /** The first of these settings that it has, or empty. */
    String get(String... keywords) {
        List<String> keys = Stream.of(keywords).map(ConnectionString::plain).toList();
        asked.addAll(keys);
        return keys.stream()
                .flatMap(key -> Stream.ofNullable(settings.get(key)))
                .map(Setting::value)
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    boolean isOn(String... keywords) {
        return get(keywords).matches("(?i)true|yes|on|1|sspi|mandatory");
    }

    /** The keywords that have a value, and that nothing has asked for. */
    List<String> unasked() {
        return settings.values().stream()
                .filter(setting -> !setting.value.isEmpty() && !asked.contains(plain(setting.keyword)))
                .map(Setting::keyword)
                .toList();
    }
}
