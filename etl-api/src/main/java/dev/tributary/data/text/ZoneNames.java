package dev.tributary.data.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the names of zones stand for. The JDK takes a name for some region that uses it, so that EST in July is an hour
 * out and British Summer Time is in Iceland. Here a name is the offset that it names, whatever the season.
 */
final class ZoneNames {
    /** The zones by abbreviation. Those of Moscow, whose offset has changed, and of no season are regions. */
    static final Map<String, String> ABBREVIATIONS = pairs("""
            Z Z, UT Z, UTC Z, UCT Z, GMT Z, WET Z, WEZ Z, WEST +01, WESZ +01, CET +01, MET +01, MEZ +01, CEST +02, \
            MEST +02, MESZ +02, EET +02, OEZ +02, EEST +03, OESZ +03, MSK Europe/Moscow, MSD +04, TRT +03, \
            NST -03:30, NDT -02:30, ADT -03, EST -05, EDT -04, CDT -05, MST -07, MDT -06, PST -08, PDT -07, AKST -09, \
            AKDT -08, HST -10, HDT -09, ET America/New_York, CT America/Chicago, MT America/Denver, \
            PT America/Los_Angeles, BRT -03, BRST -02, ART -03, UYT -03, CLT -04, CLST -03, BOT -04, COT -05, PET -05, \
            WAT +01, CAT +02, SAST +02, EAT +03, IDT +03, IRST +03:30, IRDT +04:30, AFT +04:30, PKT +05, NPT +05:45, \
            ICT +07, WIB +07, WITA +08, WIT +09, HKT +08, SGT +08, MYT +08, PHT +08, JST +09, KST +09, ChST +10, \
            AWST +08, AWDT +09, ACST +09:30, ACDT +10:30, AEST +10, AEDT +11, NZST +12, NZDT +13, \
            Eastern Time America/New_York, Central Time America/Chicago, Mountain Time America/Denver, \
            Pacific Time America/Los_Angeles""");

    /** The meanings of each abbreviation that has several. */
    static final Map<String, String> AMBIGUOUS = Map.of(
            "AMT", "-04:00 (Amazon) or +04:00 (Armenia)",
            "AST", "-04:00 (Atlantic) or +03:00 (Arabia)",
            "BST", "+01:00 (Britain), +06:00 (Bangladesh) or +11:00 (Bougainville)",
            "CST", "-06:00 (North America), +08:00 (China) or -05:00 (Cuba)",
            "ECT", "-05:00 (Ecuador) or +01:00 (Central Europe)",
            "GST", "+04:00 (Gulf) or -02:00 (South Georgia)",
            "IST", "+05:30 (India), +01:00 (Ireland) or +02:00 (Israel)",
            "SST", "-11:00 (Samoa) or +08:00 (Singapore)");

    /** By country, the abbreviations that it has its own meaning for. */
    static final Map<String, String> LOCAL = Map.of(
            "AU EST", "-05:00 (North America) or +10:00 (Australia)",
            "CU CDT", "-05:00 (North America) or -04:00 (Cuba)",
            "MY MST", "-07:00 (North America) or +08:00 (Malaysia)",
            "PH PST", "-08:00 (North America) or +08:00 (the Philippines)",
            "PK PST", "-08:00 (North America) or +05:00 (Pakistan)");

    /** By name, such as Eastern Standard Time, the regions that use it. */
    private final Map<String, List<Use>> longNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Use(ZoneId region, boolean isSummer) {
        ZoneOffset offsetAt(Instant moment) {
            int standard = region.getRules().getStandardOffset(moment).getTotalSeconds();
            int saved = TimeZone.getTimeZone(region).getDSTSavings() / 1000;
            return ZoneOffset.ofTotalSeconds(standard + (!isSummer ? 0 : saved == 0 ? 3600 : saved));
        }
    }

    /** Loads the long names in a language and in English, which is slow. */
    ZoneNames(Locale locale) {
        for (String id : ZoneId.getAvailableZoneIds()) {
            TimeZone zone = TimeZone.getTimeZone(id);
            for (Locale language : new HashSet<>(List.of(locale, Locale.ENGLISH))) {
                String winter = zone.getDisplayName(false, TimeZone.LONG, language);
                String summer = zone.getDisplayName(true, TimeZone.LONG, language);
                add(winter, new Use(ZoneId.of(id), false));
                if (!summer.equals(winter)) {
                    add(summer, new Use(ZoneId.of(id), true));
                }
            }
        }
    }

    private void add(String name, Use use) {
        longNames.computeIfAbsent(name, unseen -> new ArrayList<>()).add(use);
    }

    /** The offset that most of the name's regions had, since a few have moved from one zone to another. */
    @Nullable
    ZoneOffset offsetOf(String longName, Instant moment) {
        Map<ZoneOffset, Integer> votes = new TreeMap<>();
        longNames.getOrDefault(longName, List.of()).forEach(use -> votes.merge(use.offsetAt(moment), 1, Integer::sum));
        return votes.isEmpty()
                ? null
                : Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }

    private static Map<String, String> pairs(String table) {
        Map<String, String> pairs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : table.split(", ", -1)) {
            pairs.put(pair.substring(0, pair.lastIndexOf(' ')), pair.substring(pair.lastIndexOf(' ') + 1));
        }
        return pairs;
    }
}
